// Pages in each format, and what reads their plain blocks again once they have failed to compile.

#include "lib/extract/Holes.h"
#include "lib/generate/Borrow.h"
#include "lib/project/MacroScopes.h"
#include "lib/project/Renderers.h"
#include "lib/syntax/Synopsis.h"
#include "test/fuzz/Documents.h"
#include "test/fuzz/Fuzz.h"

using namespace docproof;

static std::string outlineOf(const Document &Page) {
  std::string Text;
  for (const Example &Subject : Page.Examples)
    Text += std::to_string(Subject.Where.Line) + fingerprint(Subject);
  for (const Remark &Note : Page.Unchecked)
    Text += std::to_string(Note.Where.Line) + Note.Message;
  return Text;
}

static void readAgain(const Example &Subject) {
  fillBracesWithValues(Subject, {.Message = "void"});
  for (const Step &Part : Subject.Steps) {
    std::string Code = textOf(Part.Code);
    std::vector<Token> All = lex(Code);
    for (const ListedName &Listed : readSynopsis(All, true).value_or(std::vector<ListedName>()))
      require(Listed.Name.begin() >= Code.data() && Listed.Name.end() <= Code.data() + Code.size());
    require(claimsOf(Part).size() > Part.MarkedStatements.size());
    std::vector<StringRef> Words = wordsIn(Code);
    Strings Names(Words.begin(), Words.end());
    for (const Strings &InDoubt : {Strings(), Names})
      if (auto Lent = borrowDeclarations(Subject, {.Names = Names, .InDoubt = InDoubt}))
        require(Lent->Asks.CompileOnly);
  }
}

void fuzz(StringRef Input) {
  static const auto Settings = std::make_shared<const Config>(
      Config{.Blocks = BlockPolicy::Compile, .Markers = {"->", "=="}});
  readDoxygenSetting(Input, "ALIASES");
  MacroScopes().read("CMakeLists.txt", Input.str());
  for (FileKind Kind : {FileKind::Markdown, FileKind::Rst, FileKind::AsciiDoc, FileKind::Doxygen}) {
    Document Page = extractedAlone(Input, Kind, Settings);
    for (const Example &Subject : Page.Examples)
      readAgain(Subject);
    if (!Input.contains('\r'))
      require(
          outlineOf(Page) ==
          outlineOf(extractedAlone(llvm::join(llvm::split(Input, '\n'), "\r\n"), Kind, Settings)));
  }
}

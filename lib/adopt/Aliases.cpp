#include "lib/adopt/Aliases.h"

#include "lib/extract/Block.h"
#include "lib/project/Renderers.h"
#include "lib/support/Files.h"

#include <re2/re2.h>

namespace docproof {

void findAliases(StringRef Root, const std::map<std::string, Document> &Files, Config &Into) {
  static const RE2 Opens(R"([@\\](code(?:\{[^}]*\})?|verbatim))", RE2::Latin1);
  static const RE2 Closes(R"([@\\]end(code|verbatim))", RE2::Latin1);
  static const RE2 InUse(R"([@\\]((?:e|end)(cpp|cxx|out|output))\b)", RE2::Latin1);
  std::map<std::string, std::string> Openers;
  Strings Closers;
  for (const std::string &Doxyfile : findDoxyfiles(Root, Root))
    for (StringRef Alias : readDoxygenSetting(readIfPresent(Doxyfile), "ALIASES")) {
      auto [Name, Value] = Alias.split('=');
      std::string Command;
      bool IsOpener = RE2::PartialMatch(Value.str(), Opens, &Command);
      // One that does both holds a whole block, and encloses nothing.
      if (IsOpener == RE2::PartialMatch(Value.str(), Closes) ||
          !llvm::all_of(Name.trim(), isIdentifierCharacter))
        continue;
      IsOpener ? void(Openers[Name.trim().str()] = Command) : Closers.push_back(Name.trim().str());
    }

  std::map<std::pair<std::string, std::string>, bool> IsCode;
  for (const auto &[Name, Command] : Openers) {
    std::string Tag = tagOf(StringRef(Command).substr(Command.find('{')));
    bool IsOutput = StringRef(Name).contains_insensitive("out") ||
                    StringRef(Name).contains_insensitive("result");
    auto End = llvm::find_if(Closers, [&](StringRef Closer) { return Closer.contains(Name); });
    if (IsOutput || (Command.starts_with("code") && (Tag.empty() || languageOfTag(Tag))))
      IsCode[{Name, End != Closers.end()    ? *End
                    : Command == "verbatim" ? "endverbatim"
                                            : "endcode"}] = !IsOutput;
  }
  for (const auto &[Path, File] : Files) {
    re2::StringPiece Rest(File.Text);
    for (std::string End, Begin; RE2::FindAndConsume(&Rest, InUse, &End, &Begin);)
      IsCode.try_emplace({Begin, End}, !Begin.starts_with("out"));
  }
  for (const auto &[Pair, Code] : IsCode)
    (Code ? Into.CodeCommands : Into.OutputCommands).push_back(Pair);
}

static Strings commonOnes(const std::map<std::string, unsigned> &Counts) {
  constexpr unsigned Several = 3;
  Strings Common;
  for (const auto &[Text, Count] : Counts)
    if (Count >= Several)
      Common.push_back(Text);
  return Common;
}

Strings findMarkers(ArrayRef<const Example *> Examples) {
  static const RE2 Marked(
      R"((?i)// *(?:(prints|outputs|returns|yields|gives)\b|(?:\S+ )?(->|=>|==) ))", RE2::Latin1);
  std::map<std::string, unsigned> Counts;
  for (const Example *Subject : Examples)
    for (const Step &Part : Subject->Steps)
      for (const Line &Code : Part.Code)
        if (std::string Word, Sign; RE2::PartialMatch(Code.Text, Marked, &Word, &Sign))
          ++Counts[StringRef(Word).lower() + Sign];
  return commonOnes(Counts);
}

Strings findOutputLabels(const std::map<std::string, Document> &Files) {
  static const RE2 Label(
      R"((?im)^[ \t/*]*(\[?(?:\w+ ){0,2}(?:outputs?|results?|prints)\b[^\s`]*?):?\s*\n[\s/*]*(?:```|~~~|----|\.\.\.\.|[@\\](?:code|verb)))",
      RE2::Latin1);
  std::map<std::string, unsigned> Counts;
  for (const auto &[Path, File] : Files) {
    re2::StringPiece Rest(File.Examples.empty() ? "" : File.Text.c_str());
    for (std::string Text; RE2::FindAndConsume(&Rest, Label, &Text);)
      if (!isOutputLabel(Text, {}))
        ++Counts[Text];
  }
  return commonOnes(Counts);
}

} // namespace docproof

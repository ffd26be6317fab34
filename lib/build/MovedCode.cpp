#include "lib/build/MovedCode.h"

#include "lib/parse/VisibleNames.h"
#include "lib/platform/ObjectFile.h"
#include "lib/support/Files.h"
#include "lib/syntax/Tokens.h"

namespace docproof {

/// The preprocessor writes this for `__LINE__`, so it shows through any macro.
constexpr StringRef LineWord = "docproof_line";

/// Whether \p Text, which is preprocessed, takes a line number in a file that has one of \p Names.
/// That of an `assert` does not count: if its code is in the object, so is its file's name.
static bool takesLineNumber(const std::string &Text, ArrayRef<StringRef> Names) {
  // As in `__assert_fail("condition", "file", LINE, ...)`.
  constexpr size_t LineAfterAssert = 6;
  size_t SinceAssert = LineAfterAssert;
  bool IsInMovedFile = false;
  bool Takes = false;
  forEachToken(Text, [&](const Token &Next) {
    if (Next.isDirective() && DirectiveParts(Next.Text).Name.empty()) {
      IsInMovedFile = llvm::any_of(Names, [&](StringRef Name) { return Next.Text.contains(Name); });
      return;
    }
    SinceAssert = Next.is("__assert_fail") ? 0 : SinceAssert + 1;
    Takes |= revealsPlace(Next.Text) ||
             (IsInMovedFile && Next.Text.contains(LineWord) && SinceAssert != LineAfterAssert);
  });
  return Takes;
}

static bool hasLineDirective(const std::string &Text) {
  return llvm::any_of(lex(Text), [](const Token &Next) {
    return Next.isDirective() && isOneOf(DirectiveParts(Next.Text).Name, {"line", ""});
  });
}

bool mayDependOnPlaces(const ToolInvoker &Invoker, const LibrarySource &Source, StringRef Object,
                       ArrayRef<std::string> Moved) {
  Compiler With = Source.With;
  if (With.needsLines() || With.hasFlag({"--coverage", "-fprofile"}) || !With.Modules.empty() ||
      !With.OwnModule.empty())
    return true;
  std::vector<StringRef> Names;
  for (const std::string &Path : Moved) {
    Names.push_back(filename(Path));
    // After `#line` the preprocessor's output no longer says which file it is in.
    if (hasInLoadedData(Object, Names.back()) || hasLineDirective(readIfPresent(Path)) ||
        !llvm::all_of(Names.back(),
                      [](char C) { return llvm::isPrint(C) && C != '"' && C != '\\'; }))
      return true;
  }
  With.KeepsOptimization = true;
  auto Done = llvm::expectedToStdOptional(
      preprocessFile(Invoker, With, Source.Path,
                     {"-Wno-builtin-macro-redefined", ("-D__LINE__=" + LineWord).str()}));
  return !Done || !Done->Text || takesLineNumber(*Done->Text, Names);
}

} // namespace docproof

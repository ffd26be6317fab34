#include "lib/build/Uses.h"

#include "lib/parse/ScopeTracker.h"
#include "lib/syntax/IncludeLines.h"

namespace docproof {

/// The words outside any class or function, with the arguments of macros that are called there.
/// A source may take its definitions from files that are not headers.
static void addOuterWords(const std::string &Path, llvm::StringSet<> &Words) {
  if (!Words.insert(Path).second)
    return;
  ScopeTracker Scopes;
  bool IsInBraces = false;
  std::string Text = readIfPresent(Path);
  for (StringRef Name : readIncludeLines(Text).Included)
    if (Name.consume_front("\"") && !Name.ends_with(".h") && !Name.ends_with(".hpp"))
      addOuterWords(resolvePath(parent_path(Path), Name), Words);
  forEachToken(Text, [&](const Token &Next) {
    if (Next.isComment() || Next.isDirective())
      return;
    bool WasOuter = Scopes.isOuter();
    Scopes.see(Next);
    IsInBraces = !Scopes.isOuter() && (WasOuter ? Next.is("{") : IsInBraces);
    if (Next.isWord() && !IsInBraces && (Scopes.scope().empty() || !Next.isAny({"new", "delete"})))
      Words.insert(Next.Text);
  });
}

bool UseFilter::mayDefine(StringRef Symbol, ArrayRef<StringRef> Files) {
  StringRef Word = startsWithOneOf(Symbol, {"_Znw", "_Zna", "_Zdl", "_Zda"}) ? "new" : Symbol;
  // No program may define anything else that is in namespace std.
  return !Word.starts_with("_Z") && llvm::any_of(Files, [&](StringRef Path) {
    return OuterWords
        .get(Path.str(),
             [&] {
               llvm::StringSet<> Words;
               addOuterWords(Path.str(), Words);
               return Words;
             })
        .contains(Word);
  });
}

} // namespace docproof

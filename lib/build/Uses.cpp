#include "lib/build/Uses.h"

#include "lib/generate/StandardHeaders.h"
#include "lib/parse/ScopeTracker.h"

#include <re2/re2.h>

namespace docproof {

bool isSystemSymbol(const std::string &Symbol) {
  static const RE2 Reserved(
      R"(^(_Z(T[VISTCHW]|GV)?N?[KVRO]*(S[tabsiod]|9__gnu_cxx|10__cxxabiv1)|_Z(n[wa]|d[la])|_ZT[IS](PK?)?D?[a-z]$|_[_A-Y]|(docproof_|Docproof)|(atexit|at_quick_exit|pthread_atfork)$))");
  return RE2::PartialMatch(Symbol, Reserved) || isInCLibrary(Symbol);
}

/// The words outside any class or function, with the arguments of macros that are called there.
static llvm::StringSet<> readOuterWords(const std::string &Path) {
  llvm::StringSet<> Words;
  ScopeTracker Scopes;
  bool IsInBraces = false;
  std::string Text = readIfPresent(Path);
  forEachToken(Text, [&](const Token &Next) {
    if (Next.isComment() || Next.isDirective())
      return;
    bool WasOuter = Scopes.isOuter();
    Scopes.see(Next);
    IsInBraces = !Scopes.isOuter() && (WasOuter ? Next.is("{") : IsInBraces);
    if (Next.isWord() && !IsInBraces && (Scopes.scope().empty() || !Next.isAny({"new", "delete"})))
      Words.insert(Next.Text);
  });
  return Words;
}

bool UseFilter::mayDefine(StringRef Symbol, ArrayRef<StringRef> Files) {
  StringRef Word = startsWithOneOf(Symbol, {"_Znw", "_Zna", "_Zdl", "_Zda"}) ? "new" : Symbol;
  // No program may define anything else that is in namespace std.
  return !Word.starts_with("_Z") && llvm::any_of(Files, [&](StringRef Path) {
    return OuterWords.get(Path.str(), [&] { return readOuterWords(Path.str()); }).contains(Word);
  });
}

} // namespace docproof

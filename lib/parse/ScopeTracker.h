// Follows the braces of namespaces and linkage blocks through preprocessed tokens. An example is
// built in its comment's namespace, which a macro may have opened.

#ifndef DOCPROOF_PARSE_SCOPETRACKER_H
#define DOCPROOF_PARSE_SCOPETRACKER_H

#include "lib/syntax/Tokens.h"

namespace docproof {

/// Namespaces, outermost first. An unnamed one is an empty string.
using Scope = Strings;

class ScopeTracker {
public:
  /// True if the scope has changed.
  bool see(const Token &Next) {
    bool Changed = false;
    char Mark = Next.Text.size() == 1 ? Next.Text[0] : '\0';
    if (Inner > 0) {
      Inner += Next.opens() - Next.closes();
    } else if (Mark == '{' && (InHead || Previous.Kind == TokenKind::Literal)) {
      if (InHead && Head.empty())
        Head.emplace_back();
      Opened.push_back(Head.size());
      llvm::append_range(Current, std::exchange(Head, {}));
      Changed = std::exchange(InHead, false);
    } else if (Next.opens()) {
      Inner = 1;
    } else if (Mark == '}' && !Opened.empty()) {
      Current.resize(Current.size() - Opened.back());
      Opened.pop_back();
      Changed = true;
    } else if (Next.is("namespace")) {
      InHead = !Previous.is("using");
    } else if (InHead && (Mark == ';' || Mark == '=')) {
      InHead = false;
      Head.clear();
    } else if (InHead && Next.isWord() && !Next.isAny({"inline", "__attribute__"})) {
      Head.push_back(Next.Text.str());
    }
    Previous = Next;
    return Changed;
  }

  const Scope &scope() const { return Current; }
  bool isOuter() const { return Inner == 0; }
  int depth() const { return Inner; }
  bool isOpeningNamespace() const { return InHead; }
  bool isNamingNamespace() const { return InHead && !Head.empty(); }
  bool isNamingGlobalNamespace() const { return InHead && Current.empty() && Head.size() == 1; }
  bool isAfter(StringRef Spelling) const { return Previous.is(Spelling); }

private:
  Scope Current;
  /// How many names each open brace added.
  std::vector<size_t> Opened;
  Scope Head;
  bool InHead = false;
  /// The depth in brackets that open no namespace.
  int Inner = 0;
  Token Previous;
};

} // namespace docproof

#endif

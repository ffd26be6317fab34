#include "lib/syntax/Unended.h"

#include "lib/syntax/Keywords.h"

namespace docproof {

static size_t indentAt(Tokens Code, size_t I) {
  StringRef Before(Code.front().Text.begin(), Code[I].Text.begin() - Code.front().Text.begin());
  StringRef Row = Before.substr(Before.rfind('\n') + 1);
  return Row.size() - Row.ltrim().size();
}

/// `if (...)` and a macro need no `;`. A macro in lower case shows by the indented body after it.
static bool endsCall(Tokens Code, size_t Opener, size_t Closer) {
  if (Opener == 0 || !Code[Closer].is(")"))
    return false;
  StringRef Callee = Code[Opener - 1].Text;
  return !isKeyword(Callee) && (Callee == ">" || Callee.upper() != Callee) &&
         indentAt(Code, Closer + 1) <= indentAt(Code, Opener);
}

std::optional<Token> findUnendedStatementWith(StringRef Name, Tokens Code) {
  std::vector<size_t> Open;
  bool HasName = false;
  for (size_t I = 0; I + 1 < Code.size(); ++I) {
    const Token &Next = Code[I];
    HasName = Next.is(Name) || (HasName && !Next.isAny({";", "{", "}"}));
    bool CanEnd = Next.isWord() && I > 0 && Code[I - 1].isAny({".", "->"});
    if (Next.opens()) {
      Open.push_back(I);
    } else if (Next.closes() && !Open.empty()) {
      CanEnd = HasName && endsCall(Code, Open.back(), I);
      Open.pop_back();
    }
    if (HasName && CanEnd && (Open.empty() || Code[Open.back()].is("{")) && Code[I + 1].isWord() &&
        !Code[I + 1].isAny({"and", "or", "xor", "const", "noexcept", "override", "requires"}) &&
        spelling(Code.slice(I, 2)).contains('\n'))
      return Next;
  }
  return std::nullopt;
}

} // namespace docproof

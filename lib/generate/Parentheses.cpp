#include "lib/generate/Parentheses.h"

namespace docproof {

std::vector<Tokens> findCallees(Tokens Code, const Names &Functions) {
  std::vector<Tokens> Found;
  for (size_t I = 0; I + 1 < Code.size(); ++I) {
    bool IsQualifiedOrDeclared = I > 0 && (Code[I - 1].isAny({".", "->", "::"}) ||
                                           (Code[I - 1].isWord() && !isKeyword(Code[I - 1].Text)));
    if (Functions.contains(Code[I].Text) && Code[I + 1].is("(") && !IsQualifiedOrDeclared)
      Found.push_back(Code.slice(I, 1));
  }
  return Found;
}

std::vector<Tokens> findBracedOperands(Tokens Code) {
  std::vector<Tokens> Found;
  for (size_t I = 0; I + 1 < Code.size(); ++I) {
    if (!Code[I].is("assert_eq") || !Code[I + 1].is("("))
      continue;
    for (++I; I < Code.size() && !Code[I].closes();) {
      size_t Begin = ++I;
      bool HasBraces = false;
      for (; I < Code.size() && !Code[I].is(",") && !Code[I].closes();
           I = Code[I].opens() ? skipBrackets(Code, I) : I + 1)
        HasBraces |= Code[I].isAny({"{", "["});
      if (HasBraces)
        Found.push_back(Code.slice(Begin, I - Begin));
    }
  }
  return Found;
}

} // namespace docproof

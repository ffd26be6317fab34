// What an item of an example refers to, judged by its tokens.

#ifndef DOCPROOF_GENERATE_USES_H
#define DOCPROOF_GENERATE_USES_H

#include "lib/syntax/Items.h"

namespace docproof {

using Names = llvm::DenseSet<StringRef>;
using MacroTable = llvm::DenseMap<StringRef, StringRef>;

/// The words in \p Code that may refer to something declared before it.
Names freeWords(const Item &Code);

/// Whether two functions have the same parameters, apart from their names.
bool haveSameParameters(const Item &A, const Item &B);

/// Whether initialising \p Variable at another time would change nothing: it is made of literals,
/// \p Constants, macros, built-in types and the standard library's containers.
bool isInert(const Item &Variable, const Names &Constants, const MacroTable &Macros, bool IsC);

/// A const of a built-in type whose initialiser calls nothing.
bool looksConstant(const Item &Variable);

/// A declaration as the two halves of a new-expression.
struct Construction {
  Tokens Type;
  Tokens Initializer;
  /// The initialiser followed `=`, and needs parentheses.
  bool IsBare = false;
};
/// Nothing unless it declares one object that is no array, reference or lambda.
std::optional<Construction> splitVariable(const Item &Variable);

/// What the macro \p Name expands to: a Statement, a Variable for any other code that belongs in a
/// function, a Function, or a Namespace for what belongs at file scope. Nothing for an expression.
std::optional<Item::Form> formOfMacro(StringRef Name, const MacroTable &Macros, unsigned Depth = 0);

/// The names in calls of \p Functions. In parentheses they escape argument-dependent lookup.
std::vector<Tokens> findCallees(Tokens Code, const Names &Functions);

} // namespace docproof

#endif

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
/// \p Constants, and built-in or standard types.
bool isInert(const Item &Variable, const Names &Constants, bool IsC);

/// What the macro \p Name expands to: a Statement, a Variable for any other code that belongs in a
/// function, a Function, or a Namespace for what belongs at file scope. Nothing for an expression.
std::optional<Item::Form> formOfMacro(StringRef Name, const MacroTable &Macros, unsigned Depth = 0);

} // namespace docproof

#endif

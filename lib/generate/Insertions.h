// Generated text that must go inside the user's statements, and not just round them. A marker in a
// loop needs calls before and after its statement, and a lambda needs a lifted variable made local.

#ifndef DOCPROOF_GENERATE_INSERTIONS_H
#define DOCPROOF_GENERATE_INSERTIONS_H

#include "lib/generate/Arrange.h"

namespace docproof {

/// What goes before and after an expression to print its value. \p Key is unique in the unit.
std::pair<std::string, std::string> showValue(Unit &Into, const Twine &Key);

/// Closes the `try` round a step that must throw.
void writeHandler(const Chunk &Whole, CodeWriter &Out);

/// Tells the runtime when a statement that has a marker of its own is running.
void insertMarks(Placed &Code, bool WithAsides, Unit &Into);

/// If a marker follows \p Last, which ends its step, shows its value or its variable's aside.
void insertAside(Placed &Last, Unit &Into);

/// Lets lambdas capture lifted variables as if those were local: `[n] { ... }` becomes
/// `[](int &n) { return [n] { ... }; }(n)`. Returns what stands in the way, if anything.
std::optional<StringRef> insertCaptures(Placed &Code);

/// Falling off the end returns 0 only in the real `main`.
void insertReturn(Placed &Main);

/// Encloses the operands of C's `assert_eq` that the preprocessor would split at a comma in braces.
void encloseOperands(Placed &Code);

/// The calls of the function \p Name in \p Code, each from its name up to its arguments.
std::vector<Tokens> findCalls(Tokens Code, StringRef Name);

/// Encloses the name in each such call, which turns off argument-dependent lookup.
void encloseCalls(Placed &Code, StringRef Name);

/// Whether \p Code has a `return` with a value, outside any lambda.
bool returnsValue(Tokens Code);

} // namespace docproof

#endif

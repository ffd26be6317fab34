// A plain block may write `...` for what it leaves to the reader:
//
//     if (ready) { ... }        ->  if (ready) {     }
//     Socket s = ...;           ->  Socket s = ___;
//
// Nothing declares `___`. A compiler reports that, and goes on to check the rest as if the value
// were fine, so that one error can be excused. It does not check what depends on the value.
//
// In `f(...)` and `f(a, ...)` the dots may be real code. A block that has only such is first compiled
// as written.

#ifndef DOCPROOF_EXTRACT_HOLES_H
#define DOCPROOF_EXTRACT_HOLES_H

#include "lib/model/Result.h"

namespace docproof {

/// Whether \p Code has a `...` that could not be real code.
bool hasSureHole(ArrayRef<Line> Code);

/// Fills every `...` that may be a hole. Returns whether there were any.
bool fillHoles(Lines &Code);
/// The same for its steps, and the earlier blocks in its set-up.
bool fillHoles(Example &Subject);

/// `{ ... }` is left empty at first, so that the code round it is checked. This is \p Subject with a
/// value there, if \p Failure may come from the lack of one: `File f{...}`, `[](int n) { ... }`.
std::optional<Example> fillBracesWithValues(const Example &Subject, const Verdict &Failure);

/// A reference page may list expressions in rows or columns, with no `;` at all. This is \p Subject with
/// one after each, to be compiled only. Nothing if it is no such listing.
std::optional<Example> separateListing(const Example &Subject);

inline constexpr StringRef ResultBesideHole = "it has a '...', so its stated result is not checked";

/// \p Code with each line that is only `...` left blank.
Lines withoutOmittedLines(Lines Code);

/// Takes away the `1:`, `2:` ... of a listing that starts with one.
void removeLineNumbers(Step &Subject);

} // namespace docproof

#endif

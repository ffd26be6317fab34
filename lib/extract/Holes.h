// A plain block may write `...` for what it leaves to the reader:
//
//     if (ready) { ... }        ->  if (ready) {     }
//     Socket s = ...;           ->  Socket s = ___;
//
// Nothing declares `___`. A compiler reports that, and goes on to check the rest as if the value
// were fine, so that one error can be excused.

#ifndef DOCPROOF_EXTRACT_HOLES_H
#define DOCPROOF_EXTRACT_HOLES_H

#include "lib/model/Example.h"

namespace docproof {

/// Returns whether \p Subject had any holes.
bool fillHoles(Step &Subject);

/// Takes away the `1:`, `2:` ... of a listing that starts with one.
void removeLineNumbers(Step &Subject);

} // namespace docproof

#endif

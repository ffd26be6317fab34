// Moving variables out of a function, as Arrange.h does, can change what code means: a
// `thread_local` would no longer start at its step. Such an example is refused, and never run with
// another meaning.

#ifndef DOCPROOF_GENERATE_REFUSALS_H
#define DOCPROOF_GENERATE_REFUSALS_H

#include "lib/generate/Arrange.h"

namespace docproof {

/// Whether a template that \p Before instantiates could find the definition \p Late.
bool mayReachBack(const Script &Code, const Placed &Late, ArrayRef<Placed> Before);

std::optional<Remark> findRefusal(const Script &Code, const Arrangement &Layout);

} // namespace docproof

#endif

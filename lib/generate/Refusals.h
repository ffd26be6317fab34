// Finds the steps that an arrangement would give another meaning than they have in plain code.

#ifndef DOCPROOF_GENERATE_REFUSALS_H
#define DOCPROOF_GENERATE_REFUSALS_H

#include "lib/generate/Arrange.h"

namespace docproof {

/// Whether a template that \p Before instantiates could find the definition \p Late.
bool mayReachBack(const Script &Code, const Placed &Late, ArrayRef<Placed> Before);

std::optional<Remark> findRefusal(const Script &Code, const Arrangement &Layout);

} // namespace docproof

#endif

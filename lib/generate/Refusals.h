// Finds the steps that an arrangement would give another meaning than they have in plain code.

#ifndef DOCPROOF_GENERATE_REFUSALS_H
#define DOCPROOF_GENERATE_REFUSALS_H

#include "lib/generate/Arrange.h"

namespace docproof {

std::optional<Remark> findRefusal(const Script &Code, const Arrangement &Layout);

} // namespace docproof

#endif

// What the build needs to know about a unit, read from its code.

#ifndef DOCPROOF_GENERATE_TRAITS_H
#define DOCPROOF_GENERATE_TRAITS_H

#include "lib/generate/Chunks.h"
#include "lib/generate/Unit.h"
#include "lib/parse/Preprocessed.h"

namespace docproof {

/// \p Into has its Base, FirstLine and Rejection already.
void describeUnit(Unit &Into, const Example &Subject, const Chunks &Code, const Preprocessed &Seen);

} // namespace docproof

#endif

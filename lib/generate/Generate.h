// Turns an example into code: Script.h reads its steps, Arrange.h places them, and UnitWriter.h
// writes them. It runs no tool, so where the tokens leave a doubt, the unit can offer another
// reading.

#ifndef DOCPROOF_GENERATE_GENERATE_H
#define DOCPROOF_GENERATE_GENERATE_H

#include "lib/generate/Script.h"

namespace docproof {

/// The unit that runs the example; or with \p Rejected, the one that must fail
/// to compile in that step.
Unit generateUnit(const Example &Subject, const Surroundings &Position,
                  std::optional<size_t> Rejected = std::nullopt);

/// Adds the names that the example's code uses, before and after its macros are expanded.
void addMentionsOf(const Example &Subject, const VisibleNames &Visible, Footprint &Into);

} // namespace docproof

#endif

// Tells the runtime when a statement that has a marker of its own is running.

#ifndef DOCPROOF_GENERATE_MARKS_H
#define DOCPROOF_GENERATE_MARKS_H

#include "lib/generate/Arrange.h"
#include "lib/generate/Unit.h"

namespace docproof {

/// Adds the insertions for the marks of \p Layout. \p Into has its Base and Id already.
void insertMarks(Arrangement &Layout, const Preprocessed &Seen, Unit &Into);

/// What goes before and after an expression to print its value. \p Key is unique in the unit.
std::pair<std::string, std::string> showValue(Unit &Into, const Twine &Key);

} // namespace docproof

#endif

// A page often declares a thing in one block and uses it in the next. A block that lacks such a name
// is given the declaration, and those that it needs in turn, as set-up.

#ifndef DOCPROOF_GENERATE_BORROW_H
#define DOCPROOF_GENERATE_BORROW_H

#include "lib/model/Example.h"

namespace docproof {

/// \p Subject with what its earlier blocks declare of \p Missing, to be compiled only. Nothing if
/// they have nothing to give.
std::optional<Example> borrowDeclarations(const Example &Subject, ArrayRef<std::string> Missing);

} // namespace docproof

#endif

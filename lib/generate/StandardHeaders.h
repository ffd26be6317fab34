// An example sees the whole standard library. Including all of it would double
// a small build, so it gets the headers that its names call for, and the rest
// only if it then fails for want of one.

#ifndef DOCPROOF_GENERATE_STANDARDHEADERS_H
#define DOCPROOF_GENERATE_STANDARDHEADERS_H

#include "lib/generate/Chunks.h"
#include "lib/parse/VisibleNames.h"

namespace docproof {

/// \p Operand has its brackets, as have the results below.
bool isStandardHeader(StringRef Operand);

/// Whether an example that mentions \p Word gets a header for it.
bool isStandardName(StringRef Word);

bool isNameInStd(StringRef Word);

Strings standardHeadersFor(const Chunks &Code, Language Lang, const VisibleNames &Visible);

Strings allStandardHeaders(Language Lang);

/// Includes those of \p Headers that the compiler has.
std::string includeIfPresent(ArrayRef<std::string> Headers);

} // namespace docproof

#endif

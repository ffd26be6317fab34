// The last check on a complete example.

#ifndef DOCPROOF_EXTRACT_ENDINGS_H
#define DOCPROOF_EXTRACT_ENDINGS_H

#include "lib/model/Example.h"

namespace docproof {

/// Reads the endings of \p Subject and checks that they can be met.
void settleEndings(Example &Subject);

} // namespace docproof

#endif

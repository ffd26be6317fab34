// An expectation may finish with how its step ends, such as `throws E` or `exits 1`. Whether that can
// be met depends on the steps after it, so it is checked once the example is complete.

#ifndef DOCPROOF_EXTRACT_ENDINGS_H
#define DOCPROOF_EXTRACT_ENDINGS_H

#include "lib/model/Example.h"

namespace docproof {

/// Reads the endings of \p Subject and checks that they can be met.
void settleEndings(Example &Subject);

/// The endings' markers whose statement could be left by a jump or a caught exception, after which
/// another could end the step unnoticed.
std::vector<Remark> findLooseEndings(const Example &Subject);

} // namespace docproof

#endif

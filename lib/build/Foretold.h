// Reads where a plain block says that it does not compile.
//
//     auto copy = lock;  // error: a mutex cannot be copied

#ifndef DOCPROOF_BUILD_FORETOLD_H
#define DOCPROOF_BUILD_FORETOLD_H

#include "lib/model/Example.h"

namespace docproof {

/// Whether the prose before \p Subject, or a comment at \p Where, says that it does not compile. A
/// syntax error or an unknown name is still taken for a slip.
bool isForetold(const Example &Subject, const Location &Where, StringRef Message);

/// Whether the prose or any comment says so. A bare `error:` does not, as it may mean one at run time.
bool saysItDoesNotCompile(const Example &Subject);

} // namespace docproof

#endif

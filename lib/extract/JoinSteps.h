// A page may show one program in several blocks, each with `continue`. They are one text, and state one
// output.

#ifndef DOCPROOF_EXTRACT_JOINSTEPS_H
#define DOCPROOF_EXTRACT_JOINSTEPS_H

#include "lib/model/Example.h"

namespace docproof {

/// Makes one step of those of \p Program. Returns the markers that can no longer be checked.
std::vector<Remark> joinSteps(Example &Program);

} // namespace docproof

#endif

// Finds what a library's examples take for granted, as lines for `Setup`. If some blocks write
// `tf::Executor executor;` and others just use `executor`, that declaration is one.

#ifndef DOCPROOF_ADOPT_SETUP_H
#define DOCPROOF_ADOPT_SETUP_H

#include "lib/adopt/ScannedTree.h"

namespace docproof {

/// Each line may need those before it.
Strings proposeSetup(const ScannedTree &Tree);

} // namespace docproof

#endif

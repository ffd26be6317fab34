// Finds what a library's examples take for granted, as lines for `Setup`. If some blocks write
// `tf::Executor executor;` and others just use `executor`, that declaration is one.

#ifndef DOCPROOF_ADOPT_HABITS_H
#define DOCPROOF_ADOPT_HABITS_H

#include "lib/adopt/Survey.h"

namespace docproof {

/// Each line may need those before it.
Strings findHabits(const Survey &Tree);

} // namespace docproof

#endif

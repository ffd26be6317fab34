// The stage that runs an example, as often as it asks, and gives its verdict.

#ifndef DOCPROOF_RUN_RUN_H
#define DOCPROOF_RUN_RUN_H

#include "lib/model/Result.h"
#include "lib/run/Session.h"

namespace docproof {

Expected<Verdict> runExample(const Example &Subject, const EntryPoint &Entry,
                             const Conditions &Under, Session &In);

/// Hands the block to its runner, in the current directory. With \p Keep, the
/// runner's files stay there.
Expected<Verdict> runWithRunner(const Example &Subject, const Conditions &Under, bool Keep);

/// What the mean of 20 such times stays within 99.9% of the time, taking that
/// mean to be normally distributed.
///
/// @code
/// >> boundOfMean({Duration(4000), Duration(6000)}).count()
/// 5977
/// @endcode
Duration boundOfMean(ArrayRef<Duration> Times);

} // namespace docproof

#endif

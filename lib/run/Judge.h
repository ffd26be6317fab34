// Compares what an example did with what it claims. It takes a plain Observation, and so is tested
// without running anything.

#ifndef DOCPROOF_RUN_JUDGE_H
#define DOCPROOF_RUN_JUDGE_H

#include "lib/model/Result.h"
#include "lib/run/Session.h"

namespace docproof {

/// The first thing that went wrong, in the order of the steps.
Verdict judge(const Example &Subject, const Observation &Observed, const Conditions &Under,
              int LineShift);

} // namespace docproof

#endif

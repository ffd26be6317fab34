// Compares what an example did with what it claims.

#ifndef DOCPROOF_RUN_JUDGE_H
#define DOCPROOF_RUN_JUDGE_H

#include "lib/model/Result.h"
#include "lib/run/Session.h"

namespace docproof {

/// The first thing that went wrong, in the order of the steps.
Verdict judge(const Example &Subject, const Observation &Seen, const Conditions &Under,
              int LineShift);

/// Drops the last `ans =` that starts a line.
std::string withoutAns(StringRef Expected);

/// Whether \p Actual is the output that the step states.
bool meetsExpectation(const Step &Subject, StringRef Actual, bool ShowedValue);

/// The failure of a step whose output is not.
Verdict explainMismatch(const Example &Subject, size_t Index, StringRef Actual, bool ShowedValue);

} // namespace docproof

#endif

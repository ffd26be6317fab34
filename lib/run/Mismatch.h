// Compares a step's output with what it states, and explains a difference.

#ifndef DOCPROOF_RUN_MISMATCH_H
#define DOCPROOF_RUN_MISMATCH_H

#include "lib/model/Result.h"
#include "lib/run/Observation.h"

namespace docproof {

Location placeOf(const Example &Subject, const Line &Text);

/// The step's first line of code, or the example's if there is no such step.
Location placeOfStep(const Example &Subject, int Index);

/// Drops the last `ans =` that starts a line.
std::string withoutAns(StringRef Expected);

/// Whether \p Actual is the output that the step states.
bool meetsExpectation(const Step &Subject, const Printed &Actual);

/// The failure of a step whose output is not.
Verdict explainMismatch(const Example &Subject, size_t Index, const Printed &Actual);

/// The failure of the step with this index, if its output or that of one of its marks differs.
std::optional<Verdict> findMismatch(const Example &Subject, size_t Index,
                                    const Observation &Observed);

} // namespace docproof

#endif

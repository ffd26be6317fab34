// Works out which part of what an example printed a claim speaks of. For a prompt that is simply its
// step's output. In a plain block the claims may overlap. Here the marker means its statement's output,
// and the `Output:` means all since the last one, or else just the `a` that no marker covers:
//
//     puts("a");
//     puts("b");   // -> b
//     // Output: a b

#ifndef DOCPROOF_RUN_MEANTOUTPUT_H
#define DOCPROOF_RUN_MEANTOUTPUT_H

#include "lib/run/Observation.h"

namespace docproof {

/// One of the parts that claimsOf gives for a step.
struct ClaimPlace {
  const Example &Subject;
  size_t StepIndex;
  size_t Number;
  const Step &Claim;
};

/// The claim holds if it matches any of these. The likeliest comes first.
std::vector<Printed> outputsMeantBy(const ClaimPlace &Where, const Observation &Observed);

} // namespace docproof

#endif

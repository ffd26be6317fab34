// An example can also make a claim in code, with an assertion. But that checks nothing unless it runs:
//
//     void test() { assert(add(1, 1) == 3); }    // nothing calls this

#ifndef DOCPROOF_EXTRACT_ASSERTIONS_H
#define DOCPROOF_EXTRACT_ASSERTIONS_H

#include "lib/model/Example.h"

namespace docproof {

/// Sets each step's ShowsOutcome.
void markShownOutcomes(llvm::MutableArrayRef<Step> Steps);

/// The functions of \p Subject that have assertions and that nothing calls. One with parameters or a result
/// does not count, as its assertions may be mere preconditions.
std::vector<Remark> findUncalledTests(const Example &Subject);

} // namespace docproof

#endif

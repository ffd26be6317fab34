// Finds where examples crashed. Line tables slow every compile, so only an example that has crashed
// is built with them, and run again.

#ifndef DOCPROOF_CHECK_TRACE_H
#define DOCPROOF_CHECK_TRACE_H

#include "lib/check/Rerun.h"
#include "lib/parse/BuildServices.h"

namespace docproof {

/// Adds the stack to the verdicts of the first few new crashes.
Error traceCrashes(CaseFiles &Files, const BuildServices &Services, Round Check);

} // namespace docproof

#endif

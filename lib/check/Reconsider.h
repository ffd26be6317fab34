// A plain block that does not compile may still be right. It may be a synopsis (build/Synopses.h), or
// use what an earlier block of its page declares (generate/Borrow.h). Both are tried after the run's
// first round, so that blocks which compile as they are cost nothing more.

#ifndef DOCPROOF_CHECK_RECONSIDER_H
#define DOCPROOF_CHECK_RECONSIDER_H

#include "lib/check/Rerun.h"
#include "lib/parse/BuildServices.h"

namespace docproof {

/// Settles the cases whose verdict this changes.
Error reconsiderPlainBlocks(CaseFiles &Files, const BuildServices &Services, Round Check);

} // namespace docproof

#endif

// Gives plain blocks that did not compile their second chances: as a synopsis, or with what
// earlier blocks of their page declare.

#ifndef DOCPROOF_CHECK_RECONSIDER_H
#define DOCPROOF_CHECK_RECONSIDER_H

#include "lib/check/Rerun.h"
#include "lib/parse/Workshop.h"

namespace docproof {

/// Settles the cases whose verdict this changes.
Error reconsiderPlainBlocks(CaseFiles &Files, const Workshop &Shop, Round Check);

} // namespace docproof

#endif

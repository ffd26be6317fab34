// Gives plain blocks that did not compile their second chances: as a synopsis, or with what
// earlier blocks of their page declare.

#ifndef DOCPROOF_CHECK_RECONSIDER_H
#define DOCPROOF_CHECK_RECONSIDER_H

#include "lib/check/Case.h"
#include "lib/parse/Workshop.h"

namespace docproof {

/// Plans and builds the selected cases of some files.
using BuildRound = llvm::function_ref<Error(CaseFiles &)>;

/// Settles the cases whose verdict this changes.
Error reconsiderPlainBlocks(CaseFiles &Files, const Workshop &Shop, BuildRound Build);

} // namespace docproof

#endif

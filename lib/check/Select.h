// Decides which examples a run is about. Asking for one that is not there is an
// error, so that a typo cannot pass for success.

#ifndef DOCPROOF_CHECK_SELECT_H
#define DOCPROOF_CHECK_SELECT_H

#include "lib/check/Case.h"
#include "lib/check/Request.h"

namespace docproof {

/// By line and by heading, which takes no names.
Error selectByPlace(CaseFiles &Files, const Selection &Wanted);

/// The examples must have their names.
Error selectByName(CaseFiles &Files, StringRef Filter);

/// An example's shard depends only on its text and its path in the project.
void selectShard(CaseFiles &Files, const Selection &Wanted, const Project &Tree);

} // namespace docproof

#endif

// The edit that makes one step's expectation say what the step printed.

#ifndef DOCPROOF_REPORT_REWRITE_H
#define DOCPROOF_REPORT_REWRITE_H

#include "lib/report/Update.h"
#include "lib/support/LineTable.h"

namespace docproof {

/// \p Table is of the text of \p File, which holds \p Claim. Nothing if the output is stated in several
/// places, and it is unclear which gains or loses a line.
std::optional<Edit> rewriteExpectation(const Document &File, const LineTable &Table,
                                       const Step &Claim, const Difference &Cause);

/// \p Edits are in order.
std::string applyEdits(StringRef Text, ArrayRef<Edit> Edits);

} // namespace docproof

#endif

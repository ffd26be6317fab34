// Some verdicts call for a second look at a changed example: one with borrowed declarations, or one
// with line tables after a crash. This checks such copies, and hands each result back to its
// original.

#ifndef DOCPROOF_CHECK_RERUN_H
#define DOCPROOF_CHECK_RERUN_H

#include "lib/check/Case.h"

namespace docproof {

/// Plans, builds and runs the selected cases of some files.
using Round = llvm::function_ref<Error(CaseFiles &)>;

/// \p Change gives the copy for a case, if it is to have one. \p Take gets each case with its copy's.
Error rerunChanged(CaseFiles &Files, Round Check,
                   llvm::function_ref<std::optional<Example>(const Case &)> Change,
                   llvm::function_ref<void(Document &, Case &Original, const Case &Copy)> Take);

} // namespace docproof

#endif

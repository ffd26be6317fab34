// A compiler's errors speak of generated code, and there may be dozens. This chooses the one to show,
// gives it a place in the documentation, and adds the hint and the cause by which the report groups it.

#ifndef DOCPROOF_BUILD_EXPLAIN_H
#define DOCPROOF_BUILD_EXPLAIN_H

#include "lib/build/Builder.h"
#include "lib/model/Result.h"

namespace docproof {

/// A failure for \p Error. \p Own is where in the example it arose, if it did.
Verdict explainCompileError(const Example &Subject, const CompileError &Error,
                            const std::optional<Location> &Own);

/// The verdict on a unit that will not run.
Verdict explainBuild(const Example &Subject, const Built &Result);

} // namespace docproof

#endif

// Hands built examples to tools that will run them later: a debugger for --emit, and CTest.

#ifndef DOCPROOF_CHECK_EXPORT_H
#define DOCPROOF_CHECK_EXPORT_H

#include "lib/build/ModuleFiles.h"
#include "lib/check/Case.h"
#include "lib/check/Request.h"
#include "lib/parse/BuildServices.h"

namespace docproof {

/// Writes each selected example into \p Folder as a source file and a script that
/// builds it for a debugger, and says so in \p Notices.
Error emitPrograms(const CaseFiles &Files, StringRef Folder, const BuildServices &Services,
                   ModuleFiles &Modules, Strings &Notices);

/// Writes a PreparedTest for each selected example, their programs, and
/// `tests.cmake`, which calls docproof_example(NAME FILE IS_RUNNER) for each.
Error prepareTests(const CaseFiles &Files, const Request &Asked, const Project &Tree);

} // namespace docproof

#endif

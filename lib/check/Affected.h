// Keeps a run to the examples that some changed files can affect. In doubt, an example is kept.

#ifndef DOCPROOF_CHECK_AFFECTED_H
#define DOCPROOF_CHECK_AFFECTED_H

#include "lib/check/Case.h"
#include "lib/parse/Workshop.h"
#include "lib/project/Project.h"

namespace docproof {

/// The files and folders that an example rests on, apart from those that a compiler or linker reads.
std::set<std::string> inputsOf(const CaseFile &Home, const Case &Subject);

/// The archives, objects and shared libraries that the configuration or the command line names.
Strings linkedFilesOf(const Toolchain &Tools, const Workshop &Shop);

/// \p Files have been planned. Those that are left with nothing have nothing more to report.
Error selectAffected(CaseFiles &Files, ArrayRef<std::string> Changed, const Project &Tree,
                     const Workshop &Shop);

} // namespace docproof

#endif

// --affected-by. A commit hook should be quick, yet a change to one source can break examples in any
// file. So this keeps the examples that rest on a changed file. In doubt, an example is kept.

#ifndef DOCPROOF_CHECK_AFFECTED_H
#define DOCPROOF_CHECK_AFFECTED_H

#include "lib/check/Case.h"
#include "lib/parse/BuildServices.h"
#include "lib/project/Project.h"

namespace docproof {

/// The files and folders that an example rests on, apart from those that a compiler or linker reads.
std::set<std::string> inputsOf(const CaseFile &File, const Case &Subject);

/// The files that the headers of \p Base read, if some of those are taken in with `#embed`.
Expected<Strings> findEmbeddedFiles(const Context &Base, const BuildServices &Services);

/// The archives, objects and shared libraries that the configuration or the command line names.
Strings linkedFilesOf(const Toolchain &Tools, const BuildServices &Services);

/// Deselects the examples that \p Changed cannot affect, and drops the warnings of untouched files.
/// \p Files have been planned.
Error selectAffected(CaseFiles &Files, ArrayRef<std::string> Changed, const Project &Tree,
                     const BuildServices &Services);

} // namespace docproof

#endif

// docproof never runs the build. So it must refuse one whose flags or list of sources would change if
// it did.

#ifndef DOCPROOF_PROJECT_OUTOFDATE_H
#define DOCPROOF_PROJECT_OUTOFDATE_H

#include "lib/project/Database.h"

namespace docproof {

/// The project's files that the build in \p Folder is configured from, such as its CMakeLists.txt.
Strings findConfigureInputs(StringRef Folder);

/// Fails, naming what has changed, if the CMake or Meson build in \p Folder would be configured again.
Error checkIsConfigured(StringRef Folder);

/// Names what has changed since \p Listed was written: the build in \p BuildFolder, or if that is
/// empty, a Makefile.
std::optional<std::string> findNewerThanDatabase(const Database &Listed, StringRef BuildFolder);

} // namespace docproof

#endif

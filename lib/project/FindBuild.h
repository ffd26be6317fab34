// Looks for build folders where people keep them.

#ifndef DOCPROOF_PROJECT_FINDBUILD_H
#define DOCPROOF_PROJECT_FINDBUILD_H

#include "lib/support/Basics.h"

namespace docproof {

/// The folders with a compile_commands.json that may build the project in \p Folder: `build`, and if
/// \p Folder has a build system, its presets' folders, `build/*`, `out/build/*`, `builddir` and
/// `cmake-build-*`.
Strings findBuildFolders(StringRef Folder);

/// The command that gives the build system in \p Folder a database. Empty if it has none.
StringRef commandForDatabase(StringRef Folder);

/// The value of \p Name in the text of a CMakeCache.txt, or an empty string.
std::string cmakeCacheEntry(StringRef Cache, StringRef Name);

} // namespace docproof

#endif

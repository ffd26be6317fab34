// The other people's libraries that a build links. A compilation database does not say, so they
// are read from the files that CMake and Meson keep beside it.

#ifndef DOCPROOF_PROJECT_DEPENDENCIES_H
#define DOCPROOF_PROJECT_DEPENDENCIES_H

#include "lib/support/Basics.h"

namespace docproof {

/// Paths, `-lNAME` and `-LFOLDER`, for the build whose commands run in \p Folders. What that build
/// makes, and what lies in it or under \p Root, may be stale and is left out.
Strings findDependencies(ArrayRef<std::string> Folders, StringRef Root);

} // namespace docproof

#endif

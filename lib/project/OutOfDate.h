// docproof never runs the build. So it must refuse one whose flags, list of sources or generated code
// would change if it did.

#ifndef DOCPROOF_LIB_PROJECT_OUTOFDATE_H
#define DOCPROOF_LIB_PROJECT_OUTOFDATE_H

#include "lib/support/Basics.h"

namespace docproof {

/// Fails, naming the file that has changed, if the CMake or Meson build in \p Folder is such a one.
Error checkBuildIsUpToDate(StringRef Folder);

} // namespace docproof

#endif

// A cross build names the command that runs its programs, such as `qemu-aarch64 -L /usr/aarch64`.
// The compilation database does not have it, so it is read from the build folder.

#ifndef DOCPROOF_LIB_PROJECT_EMULATOR_H
#define DOCPROOF_LIB_PROJECT_EMULATOR_H

#include "lib/support/Basics.h"

namespace docproof {

/// CMake's CMAKE_CROSSCOMPILING_EMULATOR or Meson's exe_wrapper. Empty if \p BuildFolder has none.
Expected<Strings> readEmulator(const std::string &BuildFolder);

} // namespace docproof

#endif

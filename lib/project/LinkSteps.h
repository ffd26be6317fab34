// Reads the steps that make libraries and programs from a build folder.

#ifndef DOCPROOF_PROJECT_LINKSTEPS_H
#define DOCPROOF_PROJECT_LINKSTEPS_H

#include "lib/project/Targets.h"

namespace docproof {

struct LinkStep {
  /// Where its target's objects are, such as `CMakeFiles/NAME.dir`.
  std::string ObjectFolder;
  Target::Form Kind = Target::Form::Program;
  /// The paths that other steps know it by.
  Strings Outputs;
  /// Objects, other steps' outputs, and arguments for the linker, in order and resolved.
  Strings Inputs;
};

/// From the Ninja files of CMake or Meson.
Expected<std::vector<LinkStep>> readNinjaSteps(StringRef Folder);

/// From CMake's Makefiles.
Expected<std::vector<LinkStep>> readMakeSteps(StringRef Folder);

/// A file that the build would be configured again for, such as an edited CMakeLists.txt.
std::optional<std::string> findChangedBuildInput(StringRef Folder);

} // namespace docproof

#endif

// Reads the steps that make libraries and programs from a build folder's Ninja files or Makefiles.
// A compilation database has only the compiles.

#ifndef DOCPROOF_PROJECT_LINKSTEPS_H
#define DOCPROOF_PROJECT_LINKSTEPS_H

#include "lib/project/Targets.h"

namespace docproof {

struct LinkStep {
  /// Where its target's objects are, such as `CMakeFiles/NAME.dir`.
  std::string ObjectFolder;
  TargetKind Kind = TargetKind::Program;
  /// The paths that other steps know it by.
  Strings Outputs;
  /// Objects, other steps' outputs, and arguments for the linker, in order and resolved.
  Strings Inputs;
  /// The outputs of steps that must only run first. For an archive, that is all that shows of what it
  /// depends on.
  Strings Prerequisites;
  LinkerSettings Linker;
};

/// From the Ninja files of CMake or Meson.
Expected<std::vector<LinkStep>> readNinjaSteps(StringRef Folder);

/// From CMake's Makefiles.
Expected<std::vector<LinkStep>> readMakeSteps(StringRef Folder);

/// The names of CMake's targets, by the folders of their objects.
std::map<std::string, std::string> readTargetNames(StringRef Folder);

/// The words of a part of Ninja's `build` line, with `:` as one of them and without `|`.
Strings splitNinjaPaths(StringRef Text);

/// Which of the configurations of a Ninja Multi-Config build \p Listed has. Empty for another build.
std::string findNinjaConfiguration(StringRef Folder, const Database &Listed);

} // namespace docproof

#endif

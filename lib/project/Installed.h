// What a build would install. That is what the library's users get, so it tells a public header from a
// private one, and a library of its own from an archive that is only a part of another.

#ifndef DOCPROOF_PROJECT_INSTALLED_H
#define DOCPROOF_PROJECT_INSTALLED_H

#include "lib/support/Basics.h"

namespace docproof {

class InstalledFiles {
public:
  InstalledFiles() = default;

  /// Reads the rules that CMake or Meson has written in the build folder \p Folder.
  explicit InstalledFiles(StringRef Folder);

  /// Whether \p Path is installed, alone or with its folder.
  bool contains(StringRef Path) const;

private:
  void readScript(const std::string &Path);

  /// Files and folders, with their links followed.
  llvm::StringSet<> Paths;
  llvm::StringSet<> Scripts;
};

} // namespace docproof

#endif

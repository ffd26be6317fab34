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

  /// Whether anything in \p Folder may be installed.
  bool takesFrom(StringRef Folder) const;

private:
  /// Which of a folder's files a rule takes.
  struct Filter {
    /// Regular expressions, searched in a whole path. With no Wanted, all are.
    Strings Wanted;
    Strings Excluded;
  };
  void readScript(const std::string &Path);

  /// Files and folders, with their links followed.
  std::multimap<std::string, Filter, std::less<>> Rules;
  llvm::StringSet<> Scripts;
};

} // namespace docproof

#endif

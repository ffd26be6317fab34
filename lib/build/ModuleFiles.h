// Code that imports a C++20 module is compiled against the module file that the project's build has
// made. A compiler takes such a file however old it is, so each is first proved current here.

#ifndef DOCPROOF_LIB_BUILD_MODULEFILES_H
#define DOCPROOF_LIB_BUILD_MODULEFILES_H

#include "lib/parse/BuildServices.h"
#include "lib/support/Memo.h"

namespace docproof {

/// Code that a preprocessor reads as it would a header at \p Path with the module unit's \p Text.
std::string asIncluded(const std::string &Path, StringRef Text);

class ModuleFiles {
public:
  explicit ModuleFiles(const BuildServices &Services) : Services(Services) {}

  /// Sets the ModuleFlags of \p With, which may name new files in \p Folder. It is an error if a
  /// module file is missing or old.
  Error provide(Compiler &With, const std::string &Folder);

private:
  Expected<std::string> findChange(const ModuleFile &Module) const;

  const BuildServices &Services;
  /// By module file: why it is not current, or nothing.
  FallibleMemo<std::string> Changes;
};

} // namespace docproof

#endif

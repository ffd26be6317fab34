// Which of a build's sources provide which C++20 modules, and where the build puts their module
// files. Whether those are current is for build/ModuleFiles.h to find out.

#ifndef DOCPROOF_LIB_PROJECT_MODULES_H
#define DOCPROOF_LIB_PROJECT_MODULES_H

#include "lib/project/Database.h"
#include "llvm/ADT/StringMap.h"

namespace docproof {

struct ModuleProvider {
  std::string Name;
  const CompileCommand *Command = nullptr;
  /// Empty if the command does not say, as CMake's does not until it has been built.
  std::string File;
  /// See ModuleFile::Root.
  std::string Root;
};

class ModuleIndex {
public:
  ModuleIndex() = default;
  /// \p Listed must outlive it.
  explicit ModuleIndex(const Database &Listed);

  bool empty() const { return ByName.empty(); }

  /// Of the commands that make \p Name, the one whose output is nearest to \p Importer's. Or null.
  const ModuleProvider *find(StringRef Name, const CompileCommand *Importer) const;

private:
  llvm::StringMap<std::vector<ModuleProvider>> ByName;
};

} // namespace docproof

#endif

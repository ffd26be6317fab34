// compile_commands.json and compile_flags.txt, as a list of the project's real sources.
//
// Clang's own loader is not used: it adds arguments that GCC rejects, and picks a header's command by
// its name and not by who includes it.

#ifndef DOCPROOF_PROJECT_DATABASE_H
#define DOCPROOF_PROJECT_DATABASE_H

#include "lib/project/Flags.h"

namespace docproof {

struct CompileCommand {
  /// Empty in compile_flags.txt.
  std::string Source;
  /// Where its command runs.
  std::string Directory;
  std::string Compiler;
  Strings Flags;
  Strings IncludeFolders;
  Language Lang = Language::Cxx;
  std::string Output;
  /// Output holds machine code, for this source alone.
  bool HasOwnObject = false;
  /// The header that Flags force in only to speed up the build.
  std::string PrecompiledHeader;
  /// The arguments about modules, as written. Flags has none of them.
  Strings ModuleArguments;
  /// Why it cannot be used, with its place. That matters only to a run that needs it.
  std::string Problem;
};

struct Database {
  std::string Path;
  /// In the order of their sources, and of one configuration.
  std::vector<CompileCommand> Commands;

  bool listsSources() const { return !Commands.empty() && !Commands.front().Source.empty(); }
  /// Whether any command runs, reads a source or looks for headers in \p Folder.
  bool concerns(StringRef Folder) const;
  /// When the last of its objects was written, or 0.
  int64_t lastBuilt() const;
};

/// The database in \p Directory, or null if it has none. Of several configurations it has
/// \p Configuration, or else the one that was built last.
Expected<std::shared_ptr<const Database>> loadDatabase(StringRef Directory,
                                                       StringRef Configuration = "");

} // namespace docproof

#endif

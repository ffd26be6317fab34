// Decides which of a project's sources make up a file's library, and whose flags the file takes. It
// reads no file and runs nothing, so the choice is plain data.

#ifndef DOCPROOF_PROJECT_OWNERSHIP_H
#define DOCPROOF_PROJECT_OWNERSHIP_H

#include "lib/project/Targets.h"

namespace docproof {

struct ProjectView {
  std::string Root;
  ArrayRef<CompileCommand> Commands;
  /// Empty where the build does not say.
  ArrayRef<Target> Targets;
  /// Whether a command's source includes a header.
  std::function<bool(const CompileCommand &, StringRef Header)> Includes;
  /// Choosing a library needs neither.
  const InstalledFiles *Installed = nullptr;
  const MacroScopes *Macros = nullptr;
};

/// The commands that \p File could take its flags from, best first: its own, those that include it,
/// then the nearest. A library's come before a program's, and a program's before a test's.
std::vector<size_t> rankCommands(const ProjectView &Project, StringRef File);

struct LibraryChoice {
  /// Indices of commands, each with its LibrarySource::Distance.
  std::vector<std::pair<size_t, unsigned>> Sources;
  Strings Dependencies;
  /// The names of the targets, for -v.
  Strings Targets;
};

/// The library of an example in \p File that includes \p Headers besides.
LibraryChoice chooseLibrary(const ProjectView &Project, StringRef File,
                            ArrayRef<std::string> Headers);

/// All that the program with this name is linked with, without its own sources.
LibraryChoice chooseLibraryOf(const ProjectView &Project, StringRef Program, StringRef File);

/// Without a database: those of \p Files that are the sources of \p Header, by name and nearness.
Strings findNamesakes(StringRef Header, ArrayRef<std::string> Files, StringRef Root);

/// Whether a target's name, or a path within the project, is that of a test, a mock or an example.
bool isNamedLikeTest(StringRef Name);

/// Grows with the number of folders between two files. Going up counts for most.
unsigned distanceBetween(StringRef From, StringRef To);

} // namespace docproof

#endif

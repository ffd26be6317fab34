// What a build links with what. A compilation database does not say, so it is read from the files that
// CMake and Meson keep beside it. CMake's File API would need a query in the build folder.

#ifndef DOCPROOF_PROJECT_TARGETS_H
#define DOCPROOF_PROJECT_TARGETS_H

#include "lib/project/Database.h"
#include "lib/project/Installed.h"
#include "lib/project/MacroScopes.h"

namespace docproof {

enum class TargetKind : uint8_t { Objects, Archive, Shared, Program };

/// Those of a link's options that change what its code does, or what it exports.
struct LinkerSettings {
  /// The files that tell the linker what a shared library exports.
  Strings VersionScripts;
  /// The symbols of `--wrap`, and the archives' names of `--exclude-libs`.
  Strings Wrapped;
  Strings HiddenArchives;
};

struct Target {
  std::string Name;
  TargetKind Kind = TargetKind::Objects;
  /// Indices into the database's commands.
  std::vector<size_t> Sources;
  /// The indices of the targets that it depends on, and of those whose objects it takes in.
  std::vector<size_t> Uses;
  std::vector<size_t> Contains;
  /// Where the build does not say: those that it could depend on.
  std::vector<size_t> MayUse;
  /// Other people's libraries: paths, `-lNAME` and `-LFOLDER`.
  Strings Dependencies;
  LinkerSettings Linker;
  /// Of what it makes, without the folder.
  std::string FileName;
  bool IsInstalled = false;

  bool isLinked() const { return Kind >= TargetKind::Shared; }
};

struct BuildModel {
  /// The top of the build tree. Empty, as is the rest, if the build system is not known.
  std::string Folder;
  std::vector<Target> Targets;
  /// The libraries that the build looked for or links anywhere. An archive has no link command, so
  /// its own may be known only from these.
  Strings Offers;
  InstalledFiles Installed;
  MacroScopes Macros;
};

Expected<BuildModel> readBuildModel(const Database &Listed);

} // namespace docproof

#endif

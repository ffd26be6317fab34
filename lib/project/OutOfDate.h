// docproof never runs the build. So it must refuse one whose flags, list of sources or generated code
// would change if it did.

#ifndef DOCPROOF_LIB_PROJECT_OUTOFDATE_H
#define DOCPROOF_LIB_PROJECT_OUTOFDATE_H

#include "lib/project/BuiltObjects.h"
#include "llvm/ADT/StringSet.h"
#include <deque>
#include <set>

namespace docproof {

/// Fails, naming what has changed, if the CMake or Meson build in \p Folder would be configured again.
Error checkIsConfigured(StringRef Folder);

/// What the build in a folder makes each of its files from.
class GeneratedFiles {
public:
  GeneratedFiles(StringRef Folder, const Database &Listed, const BuiltObjects &Objects);

  /// Fails if the build would make one of \p Paths again.
  Error checkAreCurrent(const std::set<StringRef> &Paths) const;

  /// The files that the build has made from any of \p Sources, which have their links followed. If it
  /// is configured from one of them, its folder is among those.
  Strings madeFrom(const std::set<std::string> &Sources) const;

private:
  void readNinja(const Database &Listed);
  void readMakefiles();
  void readByproducts(StringRef TargetFolder);
  Strings inputsOf(StringRef Output) const;
  std::string spelling(StringRef Path) const;
  std::optional<std::string> findChangedInput(const std::string &Output,
                                              llvm::StringSet<> &Visited) const;

  std::string Folder;
  const BuiltObjects &Objects;
  bool IsNinja;
  std::deque<std::string> Texts;
  /// Paths are spelt as in the build's own files. The inputs are views into Texts.
  llvm::StringMap<llvm::SmallVector<StringRef, 1>> InputsByOutput;
  /// By output: the file in which its command lists what else it has read.
  llvm::StringMap<std::string> DependencyFiles;
  /// By a file that no rule makes: the outputs of the commands that may write it as well.
  llvm::StringMap<Strings> Companions;
  llvm::StringMap<int64_t> CheckedAt;
  int64_t LastMakeAt = 0;
};

} // namespace docproof

#endif

// docproof never runs the build. So it must refuse generated code that would change if it did, and
// --affected-by must know what a changed file leads to. This reads that from the Ninja files or
// Makefiles of CMake and Meson.

#ifndef DOCPROOF_PROJECT_GENERATEDFILES_H
#define DOCPROOF_PROJECT_GENERATEDFILES_H

#include "lib/project/BuiltObjects.h"

#include <deque>
#include <set>

namespace docproof {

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
  Strings declaredInputsOf(StringRef Output) const;
  /// Those, and the files that its command has reported.
  Strings inputsOf(StringRef Output) const;
  Strings undeclaredInputsOf(StringRef Output) const;
  int64_t checkedAt(StringRef Output) const;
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
  /// By a byproduct: the outputs of the commands that may write it as well.
  llvm::StringMap<Strings> Companions;
  /// By output: the text of its custom command.
  llvm::StringMap<std::string> Recipes;
  struct CustomTarget {
    bool Copies = false;
    /// Those in the project that its command names.
    Strings Paths;
  };
  /// By the output that stands for each.
  std::map<std::string, CustomTarget> AlwaysRun;
  llvm::StringMap<int64_t> CheckedAt;
  /// When the last build of any target ended, or 0.
  int64_t LastBuildAt = 0;
};

} // namespace docproof

#endif

#include "lib/project/Walk.h"

#include "lib/model/Document.h"
#include "lib/support/Files.h"
#include "lib/support/Process.h"

#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"

#include <re2/re2.h>

namespace docproof {
namespace fs = llvm::sys::fs;

std::optional<std::string> findAbove(StringRef Directory, StringRef Name) {
  for (StringRef Above : ancestors(Directory))
    if (fs::exists(Above + "/" + Name))
      return Above.str();
  return std::nullopt;
}

bool isBareHeader(const std::string &Path) {
  static const RE2 Guard(
      R"(^(\xef\xbb\xbf)?(\s|//[^\n]*|/\*(?s:.*?)\*/)*# *(pragma once|ifndef \w+\s+# *define|if *! *defined\b))",
      RE2::Latin1);
  constexpr size_t MostBytes = 4096;
  if (filename(Path).contains('.') || !isFile(Path))
    return false;
  auto Start = llvm::MemoryBuffer::getFileSlice(Path, MostBytes, 0, /*IsVolatile=*/true);
  return Start && RE2::PartialMatch((*Start)->getBuffer().str(), Guard);
}

/// Without git, or outside a repository, nothing is ignored.
static void addIgnoredPaths(StringRef Directory, llvm::StringSet<> &Ignored) {
  // A repository's own configuration could name a monitor to run.
  auto Listing = llvm::expectedToStdOptional(
      runToEnd({.Arguments = {"git", "-c", "core.fsmonitor=false", "ls-files", "-z", "--others",
                              "--ignored", "--directory", "--exclude-standard"},
                .Directory = Directory.str()},
               std::chrono::minutes(1)));
  if (!Listing || !Listing->succeeded())
    return;
  for (StringRef Path : llvm::split(Listing->Output, '\0'))
    if (!Path.empty())
      Ignored.insert(resolvePath(Directory, Path.rtrim('/')));
}

Expected<Strings> walkDirectory(StringRef Root, llvm::function_ref<bool(StringRef)> Enter) {
  llvm::StringSet<> Ignored;
  if (findAbove(parent_path(Root), ".git"))
    addIgnoredPaths(Root, Ignored);

  Strings Found;
  for (Strings Pending{Root.str()}; !Pending.empty();) {
    std::string Directory = std::move(Pending.back());
    Pending.pop_back();
    Strings Files;
    Strings Folders;
    bool IsBuildTree = false;
    std::error_code Failure;
    for (fs::directory_iterator Entry(Directory, Failure, false);
         !Failure && Entry != fs::directory_iterator(); Entry.increment(Failure)) {
      const std::string &Path = Entry->path();
      StringRef Name = filename(Path);
      IsBuildTree |= Name == "CMakeCache.txt" || Name == "meson-private";
      if (Name == ".git")
        addIgnoredPaths(Directory, Ignored);
      if (Entry->type() == fs::file_type::directory_file) {
        if (!Name.starts_with(".") && Name != "CMakeFiles")
          Folders.push_back(Path);
      } else if ((kindOfFile(Name).value_or(FileKind::Manifest) != FileKind::Manifest ||
                  isBareHeader(Path)) &&
                 (Entry->type() == fs::file_type::regular_file || isFile(Path))) {
        Files.push_back(Path);
      }
    }
    if (Failure)
      return makeError("cannot read " + displayPath(Directory) + ": " + Failure.message());
    // A build in the source tree itself does not hide the sources.
    if (IsBuildTree && Directory != Root && !isFile(Directory + "/CMakeLists.txt"))
      continue;
    for (std::string &Path : Files)
      if (!Ignored.contains(Path))
        Found.push_back(std::move(Path));
    for (std::string &Path : Folders)
      if (!Ignored.contains(Path) && Enter(Path))
        Pending.push_back(std::move(Path));
  }
  return Found;
}

} // namespace docproof

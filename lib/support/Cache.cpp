#include "lib/support/Cache.h"

#include "lib/support/Files.h"

#include "llvm/Support/CachePruning.h"
#include "llvm/Support/FileSystem.h"

#include <sys/stat.h>
#include <unistd.h>

namespace docproof {

/// Entries are programs, so a folder that others can write to is not used.
static bool isPrivate(const std::string &Directory) {
  struct stat Status{};
  return stat(Directory.c_str(), &Status) == 0 && Status.st_uid == geteuid() &&
         (Status.st_mode & S_IWOTH) == 0;
}

Cache::Cache(std::string Folder, std::string Version)
    : Directory(std::move(Folder)), Version(std::move(Version)) {
  if (!Directory.empty() &&
      (llvm::errorToBool(makeDirectories(Directory, 0700)) || !isPrivate(Directory)))
    Directory.clear();
}

std::string Cache::pathOf(StringRef Kind, StringRef Key) const {
  // llvm::pruneCache touches only files with this prefix.
  return (Directory + "/llvmcache-" + Kind + "-" + digestOfParts({Version, Key.str()})).str();
}

static Digest checksum(StringRef Path, StringRef Bytes) {
  return digestOfParts({filename(Path).str(), digestOf(Bytes)});
}

std::optional<std::string> Cache::load(StringRef Kind, StringRef Key) const {
  if (Directory.empty())
    return std::nullopt;
  std::string Path = pathOf(Kind, Key);
  std::optional<std::string> Entry = llvm::expectedToStdOptional(readBytes(Path));
  constexpr size_t ChecksumSize = 32;
  if (!Entry || Entry->size() < ChecksumSize)
    return std::nullopt;
  size_t Size = Entry->size() - ChecksumSize;
  if (checksum(Path, StringRef(*Entry).take_front(Size)) != Entry->substr(Size))
    return std::nullopt;
  Entry->resize(Size);
  return Entry;
}

void Cache::store(StringRef Kind, StringRef Key, StringRef Bytes) const {
  if (Directory.empty())
    return;
  std::string Path = pathOf(Kind, Key);
  llvm::consumeError(replaceFile(Path, (Bytes + checksum(Path, Bytes)).str(), 0600));
  HasGrown = true;
}

bool Cache::adopt(StringRef Kind, StringRef Key, const std::string &File) const {
  namespace fs = llvm::sys::fs;
  std::string Unfinished = pathOf(Kind, File);
  HasGrown = true;
  return (!fs::create_hard_link(File, Unfinished) || !fs::copy_file(File, Unfinished)) &&
         !fs::rename(Unfinished, pathOf(Kind, Key));
}

void Cache::prune(uint64_t MaxBytes) const {
  if (!HasGrown)
    return;
  llvm::CachePruningPolicy Policy;
  Policy.Interval = std::chrono::seconds(0);
  Policy.Expiration = std::chrono::days(30);
  Policy.MaxSizeBytes = MaxBytes;
  Policy.MaxSizeFiles = 20000;
  llvm::pruneCache(Directory, Policy);
}

} // namespace docproof

// Paths and whole files. Inside docproof every path is absolute.

#ifndef DOCPROOF_SUPPORT_FILES_H
#define DOCPROOF_SUPPORT_FILES_H

#include "lib/support/Basics.h"

#include "llvm/Support/Path.h"

#include <memory>

namespace docproof {

using llvm::sys::path::filename;
using llvm::sys::path::parent_path;

/// The largest source, document or configuration that docproof reads.
inline constexpr uint64_t MaxTextFileSize = uint64_t{64} << 20;

std::string currentDirectory();

/// \p Path seen from \p Directory, without `.` and `..`.
std::string resolvePath(StringRef Directory, const Twine &Path);

/// The same file with links followed, or \p Path if there is no such file.
std::string realPath(StringRef Path);

std::string relativePath(StringRef Path, StringRef Directory);

/// \p Path as the user would type it.
std::string displayPath(StringRef Path);

bool isInside(StringRef Path, StringRef Directory);
bool isFile(const Twine &Path);
bool isDirectory(const Twine &Path);

/// When the file's inode last changed, in nanoseconds. No tool can set that back.
std::optional<int64_t> changeTime(const std::string &Path);
/// What changeTime would give for a file changed now.
int64_t changeTimeNow();

/// When the entry \p Path itself was last written or put there. Unlike changeTime it does not follow a
/// link, and gives 0 for a folder whose last change was only to its entries.
std::optional<int64_t> placementTime(const std::string &Path);

/// When its content was last written.
std::optional<int64_t> writeTime(const std::string &Path);
/// Text that changes whenever the file or folder does. Empty if there is none.
std::string stampOf(const std::string &Path);

/// \p Pattern under \p Directory, whose own name is never taken as a pattern.
std::string patternUnder(StringRef Directory, StringRef Pattern);
Strings expandGlob(const std::string &Pattern);

/// Whether \p Pattern, in which `*` crosses folders, matches \p Path or a folder above it.
bool matchesOrIsUnder(StringRef Path, StringRef Pattern);

/// \p Directory and those above it, nearest first.
std::vector<StringRef> ancestors(StringRef Directory);

Expected<std::string> readBytes(StringRef Path, uint64_t Limit = UINT64_MAX);

/// For a file that is only evidence, where one that cannot be read proves nothing.
std::string readIfPresent(StringRef Path);

/// Like readBytes, but refuses UTF-16 and files past MaxTextFileSize.
Expected<std::string> readText(StringRef Path);

/// \p Text without its byte-order mark and with LF for CRLF.
std::string normalizeText(StringRef Text);

Error writeFile(StringRef Path, StringRef Bytes, unsigned Mode = 0666);

/// Replaces the file, keeping its mode, its owner and any link to it. That is done in one step
/// unless it has hard links or is someone else's.
Error replaceFile(StringRef Path, StringRef Bytes, unsigned NewMode = 0666);

Error makeDirectories(StringRef Path, unsigned Mode = 0777);

/// Also removes what an example has made read-only.
void removeTree(StringRef Path);

/// A private temporary folder that goes with its owner.
class Scratch {
public:
  static Expected<std::unique_ptr<Scratch>> create(bool Keep = false);
  static Expected<std::unique_ptr<Scratch>> createIn(StringRef Parent, StringRef Prefix, bool Keep);
  Scratch(std::string Path, bool Keep);
  ~Scratch();

  const std::string &path() const { return Path; }

  /// A path in the folder that nothing else has.
  std::string newPath(StringRef Stem, StringRef Extension = "") const;

  int64_t madeAt() const { return Made.value_or(0); }

  /// Whether any of \p Files has changed, or gone, since the folder was made.
  bool isOlderThanAny(ArrayRef<std::string> Files) const;

private:
  std::string Path;
  bool Keep;
  std::optional<int64_t> Made;
  mutable std::atomic<unsigned> Count = 0;
};

} // namespace docproof

#endif

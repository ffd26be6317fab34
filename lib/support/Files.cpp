#include "lib/support/Files.h"

#include "lib/support/Text.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Threading.h"

#include <fcntl.h>
#include <filesystem>
#include <fnmatch.h>
#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

namespace docproof {
namespace fs = llvm::sys::fs;

static Error fileError(StringRef Action, StringRef Path, std::error_code Code) {
  return makeError("cannot " + Action + " " + displayPath(Path) + ": " + Code.message());
}

std::string currentDirectory() {
  static const std::string Directory = realPath(".");
  return Directory;
}

std::string resolvePath(StringRef Directory, const Twine &Path) {
  llvm::SmallString<256> Result;
  Path.toVector(Result);
  if (!llvm::sys::path::is_absolute(Result))
    Result = (Directory + "/" + Path).str();
  // After a link, `..` is the parent of its target.
  if (size_t Up = Result.str().rfind("/..");
      Up != StringRef::npos && (Up + 3 == Result.size() || Result[Up + 3] == '/'))
    Result = realPath(Result.substr(0, Up + 3)) + Result.substr(Up + 3).str();
  llvm::sys::path::remove_dots(Result, /*remove_dot_dot=*/true);
  return Result.str().str();
}

std::string realPath(StringRef Path) {
  llvm::SmallString<256> Result;
  return fs::real_path(Path, Result) ? Path.str() : Result.str().str();
}

std::string relativePath(StringRef Path, StringRef Directory) {
  if (Path.size() > Directory.size() + 1 && Path.starts_with(Directory) &&
      Path[Directory.size()] == '/')
    return Path.drop_front(Directory.size() + 1).str();
  return std::filesystem::path(Path.str()).lexically_relative(Directory.str());
}

std::string displayPath(StringRef Path) {
  return Path.starts_with("/") ? relativePath(Path, currentDirectory()) : Path.str();
}

bool isInside(StringRef Path, StringRef Directory) {
  return Path.consume_front(Directory.rtrim('/')) && (Path.empty() || Path.front() == '/');
}

bool isFile(const Twine &Path) { return fs::is_regular_file(Path); }
bool isDirectory(const Twine &Path) { return fs::is_directory(Path); }

std::vector<StringRef> ancestors(StringRef Directory) {
  std::vector<StringRef> All;
  for (; !Directory.empty(); Directory = parent_path(Directory))
    All.push_back(Directory);
  return All;
}

Expected<std::string> readBytes(StringRef Path, uint64_t Limit) {
  // A named pipe would hold the open for ever, and a device may have no end.
  fs::file_status Status;
  std::error_code Failure = fs::status(Path, Status);
  if (!Failure && !fs::is_regular_file(Status))
    return makeError("cannot read " + displayPath(Path) + ": it is not a regular file");
  if (Failure)
    return fileError("read", Path, Failure);
  if (Status.getSize() > Limit)
    return makeError(displayPath(Path) + " is larger than the limit of " + formatSize(Limit));
  auto File = llvm::MemoryBuffer::getFile(Path, /*IsText=*/false, /*RequiresNullTerminator=*/true,
                                          /*IsVolatile=*/true);
  if (!File)
    return fileError("read", Path, File.getError());
  return (*File)->getBuffer().str();
}

Expected<std::string> readText(StringRef Path) {
  Expected<std::string> Bytes = readBytes(Path, MaxTextFileSize);
  // Without a mark, UTF-16 shows as a zero in the first character.
  if (Bytes && (llvm::hasUTF16ByteOrderMark({Bytes->data(), Bytes->size()}) ||
                StringRef(*Bytes).take_front(2).contains('\0')))
    return makeError(displayPath(Path) + " is UTF-16; save it as UTF-8");
  return Bytes;
}

std::string normalizeText(StringRef Text) {
  Text.consume_front("\xef\xbb\xbf");
  return llvm::join(llvm::split(Text, "\r\n"), "\n");
}

static std::error_code writeAndClose(int File, StringRef Bytes) {
  llvm::raw_fd_ostream Stream(File, /*shouldClose=*/true);
  Stream << Bytes;
  Stream.close();
  std::error_code Failure = Stream.error();
  Stream.clear_error();
  return Failure;
}

Error writeFile(StringRef Path, StringRef Bytes, unsigned Mode) {
  int File = -1;
  std::error_code Failure =
      fs::openFileForWrite(Path, File, fs::CD_CreateAlways, fs::OF_None, Mode);
  if (!Failure)
    Failure = writeAndClose(File, Bytes);
  return Failure ? fileError("write", Path, Failure) : Error::success();
}

Error replaceFile(StringRef Path, StringRef Bytes, unsigned NewMode) {
  std::string Target = realPath(Path);
  struct stat Old{};
  bool Exists = stat(Target.c_str(), &Old) == 0;
  if (Exists && access(Target.c_str(), W_OK) != 0)
    return fileError("write", Path, llvm::errnoAsErrorCode());

  std::string Temporary = Target + ".docproof-" + std::to_string(llvm::get_threadid());
  std::error_code Failure;
  int File =
      open(Temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, Exists ? 0600 : NewMode);
  if (File < 0)
    return fileError("write", Path, llvm::errnoAsErrorCode());
  bool CanStandIn = !Exists || (Old.st_nlink == 1 && fchown(File, Old.st_uid, Old.st_gid) == 0 &&
                                fchmod(File, Old.st_mode) == 0);
  Failure = writeAndClose(File, Bytes);
  if (!Failure && CanStandIn && !(Failure = fs::rename(Temporary, Target)))
    return Error::success();
  // A new file would lose the other names or the owner, so the old one is written over.
  if (!Failure) {
    if (Error InPlace = writeFile(Target, Bytes))
      return makeError(toString(std::move(InPlace)) + "; its text is in " + displayPath(Temporary));
    unlink(Temporary.c_str());
    return Error::success();
  }
  unlink(Temporary.c_str());
  return fileError("write", Path, Failure);
}

Error makeDirectories(StringRef Path, unsigned Mode) {
  std::error_code Failure =
      fs::create_directories(Path, /*IgnoreExisting=*/true, static_cast<fs::perms>(Mode));
  return Failure ? fileError("create", Path, Failure) : Error::success();
}

void removeTree(StringRef Path) {
  std::string Name = Path.str();
  if (rmdir(Name.c_str()) == 0 || unlink(Name.c_str()) == 0 || errno == ENOENT)
    return;
  chmod(Name.c_str(), 0700);
  std::error_code Failure;
  for (fs::directory_iterator Entry(Path, Failure, /*follow_symlinks=*/false);
       !Failure && Entry != fs::directory_iterator(); Entry.increment(Failure))
    removeTree(Entry->path());
  rmdir(Name.c_str());
}

Expected<std::unique_ptr<Scratch>> Scratch::create(bool Keep) {
  llvm::SmallString<128> Parent;
  llvm::sys::path::system_temp_directory(/*erasedOnReboot=*/true, Parent);
  return createIn(Parent, "docproof-", Keep);
}

Expected<std::unique_ptr<Scratch>> Scratch::createIn(StringRef Parent, StringRef Prefix,
                                                     bool Keep) {
  std::string Path = resolvePath(currentDirectory(), Parent + "/" + Prefix + "XXXXXX");
  if (!mkdtemp(Path.data()))
    return makeError("cannot create a temporary folder in " + Parent + ": " +
                     llvm::errnoAsErrorCode().message());
  return std::make_unique<Scratch>(realPath(Path), Keep);
}

static int64_t nanoseconds(timespec Time) { return (Time.tv_sec * 1'000'000'000) + Time.tv_nsec; }

int64_t changeTimeNow() {
  timespec Now{};
  clock_gettime(CLOCK_REALTIME_COARSE, &Now);
  return nanoseconds(Now);
}

std::optional<int64_t> changeTime(const std::string &Path) {
  struct stat Status{};
  if (stat(Path.c_str(), &Status) != 0)
    return std::nullopt;
  return nanoseconds(Status.st_ctim);
}

std::optional<int64_t> placementTime(const std::string &Path) {
  struct stat Status{};
  if (lstat(Path.c_str(), &Status) != 0)
    return std::nullopt;
  // A change to a folder's entries sets both of its times.
  bool IsOnlyFilled =
      S_ISDIR(Status.st_mode) && nanoseconds(Status.st_ctim) == nanoseconds(Status.st_mtim);
  return IsOnlyFilled ? 0 : nanoseconds(Status.st_ctim);
}

std::string stampOf(const std::string &Path) {
  fs::file_status Status;
  if (fs::status(Path, Status))
    return {};
  return (Path + " " + Twine(Status.getSize()) + " " + Twine(changeTime(Path).value_or(0))).str();
}

std::optional<int64_t> writeTime(const std::string &Path) {
  fs::file_status Status;
  return fs::status(Path, Status)
             ? std::nullopt
             : std::optional(Status.getLastModificationTime().time_since_epoch().count());
}

std::string readIfPresent(StringRef Path) {
  return llvm::expectedToStdOptional(readBytes(Path)).value_or("");
}

std::string patternUnder(StringRef Directory, StringRef Pattern) {
  std::string Escaped;
  for (char C : Directory) {
    if (StringRef("*?[]{}\\").contains(C))
      Escaped += '\\';
    Escaped += C;
  }
  return resolvePath(Escaped, Pattern);
}

Strings expandGlob(const std::string &Pattern) {
  glob_t Found{};
  glob(Pattern.c_str(), GLOB_BRACE, nullptr, &Found);
  Strings Paths(Found.gl_pathv, Found.gl_pathv + Found.gl_pathc);
  globfree(&Found);
  return Paths;
}

bool matchesOrIsUnder(StringRef Path, StringRef Pattern) {
  return fnmatch(Pattern.str().c_str(), Path.str().c_str(), FNM_LEADING_DIR) == 0;
}

Scratch::Scratch(std::string Folder, bool Keep)
    : Path(std::move(Folder)), Keep(Keep), Made(changeTime(Path)) {}

bool Scratch::isOlderThanAny(ArrayRef<std::string> Files) const {
  return llvm::any_of(
      Files, [&](const std::string &File) { return changeTime(File).value_or(INT64_MAX) > Made; });
}

Scratch::~Scratch() {
  if (!Keep)
    removeTree(Path);
}

std::string Scratch::newPath(StringRef Stem, StringRef Extension) const {
  return (Path + "/" + Stem + Twine(++Count) + Extension).str();
}

} // namespace docproof

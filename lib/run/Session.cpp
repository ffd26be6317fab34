#include "lib/run/Session.h"

#include "lib/run/ChannelReader.h"

#include <filesystem>
#include <fstream>
#include <random>
#include <sys/stat.h>
#include <unistd.h>

namespace docproof {
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

/// Resident memory, since a sanitizer reserves terabytes that it never touches.
static uint64_t residentBytes(pid_t Id) {
  uint64_t Reserved = 0;
  uint64_t Resident = 0;
  std::ifstream("/proc/" + std::to_string(Id) + "/statm") >> Reserved >> Resident;
  return Resident * sysconf(_SC_PAGESIZE);
}

static Strings serverEnvironment(StringRef Folder) {
  Strings Entries;
  // Findings are reported through the summary, and must not be suppressed by
  // the environment that docproof happens to run in.
  for (const char *Name :
       {"ASAN_OPTIONS", "UBSAN_OPTIONS", "LSAN_OPTIONS", "TSAN_OPTIONS", "MSAN_OPTIONS"})
    Entries.push_back((Twine(Name) + "=" + StringRef(getenv(Name)) + ":print_summary=1").str());
  // Coverage data would go where the program was compiled, or to the user's tree.
  for (auto [Name, File] :
       {std::pair("GCOV_PREFIX", "/coverage"), {"LLVM_PROFILE_FILE", "/coverage.profraw"}})
    if (!getenv(Name))
      Entries.push_back((Twine(Name) + "=" + Folder + File).str());
  return Entries;
}

Error Session::open(const Executable &Program) {
  if (Server && OpenPath == Program.Path)
    return Error::success();
  close();
  OpenPath = Program.Path;
  Command Start{{Program.Path}, Folder.path(), serverEnvironment(Folder.path())};
  if (Program.HasLibraries)
    Start.Arguments.emplace_back("--fork-before-libraries");
  else
    // Binds the system's symbols once, and not again in each example.
    Start.Environment.emplace_back("LD_BIND_NOW=1");
  return Process::start(Start).moveInto(Server);
}

void Session::close() {
  if (!Server)
    return;
  // The server answers the end of its input by killing all that it started.
  Server->closeInput();
  std::string Ignored;
  for (auto Deadline = Clock::now() + 2s; !Server->hasExited() && Clock::now() < Deadline;
       Ignored.clear())
    if (Server->receive(Ignored, 1ms) != Process::Reading::Data)
      usleep(50);
  Server.reset();
}

Observation Session::watch(const EntryPoint &Entry, const Conditions &Under, std::string Marker) {
  using enum Observation::Stop;
  constexpr auto Tick = 10ms;
  ChannelReader Reader(std::move(Marker), Entry.Program->Types);
  Observation &Seen = Reader.Seen;
  std::string Bytes;
  auto Started = Clock::now();
  for (auto NextCheck = Started + Tick; !Seen.How && Seen.Stopped == None;) {
    Process::Reading Got = Server->receive(Bytes, Tick);
    Reader.read(Bytes);
    auto Now = Clock::now();
    if (Now >= NextCheck && !Seen.How) {
      NextCheck = Now + Tick;
      Seen.PeakMemory = std::max(Seen.PeakMemory, residentBytes(Seen.Id));
    }
    if (Reader.volume() > Under.MaxOutput)
      Seen.Stopped = Output;
    else if (Seen.PeakMemory > Under.MaxMemory)
      Seen.Stopped = Memory;
    else if (Seen.How)
      break;
    else if (Now - Started > Under.Timeout)
      Seen.Stopped = Timeout;
    else if (Got == Process::Reading::Ended || interruptingSignal())
      Seen.Stopped = Lost;
  }
  Reader.flush(Bytes);
  return std::move(Seen);
}

/// Making and removing a folder waits for the disk, so one that is still as new
/// serves again.
Error Session::provideEmptyDirectory() {
  struct stat Status{};
  std::error_code Ignored;
  if (lstat(Empty.c_str(), &Status) == 0 && Status.st_mode == (S_IFDIR | S_IRWXU) &&
      std::filesystem::is_empty(Empty, Ignored))
    return Error::success();
  if (!Empty.empty())
    removeTree(Empty);
  Empty = Folder.newPath("run");
  return makeDirectories(Empty, S_IRWXU);
}

/// Links are followed, so that no write reaches the original.
static Error copyFiles(const Conditions &Under, StringRef Directory) {
  namespace fs = std::filesystem;
  for (const auto &[From, Name] : Under.Files) {
    fs::path To = resolvePath(Directory, Name);
    std::error_code Failure;
    fs::create_directories(To.parent_path(), Failure);
    if (!Failure)
      fs::copy(From, To, fs::copy_options::recursive | fs::copy_options::skip_existing, Failure);
    if (Failure)
      return makeError("cannot copy " + displayPath(From) +
                       " for an example: " + Failure.message());
  }
  return Error::success();
}

/// Bytes that no example prints by accident.
static std::string newMarker() {
  static const uint64_t Secret = std::random_device()();
  static std::atomic<uint64_t> Count = 0;
  return llvm::fromHex(digestOfParts({std::to_string(Secret), std::to_string(++Count)}));
}

Expected<Observation> Session::run(const EntryPoint &Entry, const Conditions &Under,
                                   const Strings &Environment,
                                   const std::optional<std::string> &Input) {
  if (Error Failure = joinErrors(open(*Entry.Program), provideEmptyDirectory()))
    return Failure;
  std::string InputFile = Input ? Folder.newPath("input") : "/dev/null";
  if (Error Failure = joinErrors(copyFiles(Under, Empty),
                                 Input ? writeFile(InputFile, *Input) : Error::success()))
    return Failure;
  const std::string &Directory = Under.Directory.empty() ? Empty : Under.Directory;
  std::string Marker = newMarker();
  std::string Request = Marker + std::to_string(Entry.Index) + '\0' + Directory + '\0' + InputFile +
                        '\0' + "PWD=" + Directory + '\0';
  for (const std::string &Each : Environment)
    Request += Each + '\0';
  auto Size = static_cast<uint32_t>(Request.size());
  if (Size >= DocproofRequestSize)
    return makeError("an example's environment is larger than " + formatSize(DocproofRequestSize));
  // This fails only if the program has died, and then its last words say why.
  Server->send(std::string(reinterpret_cast<const char *>(&Size), sizeof Size) + Request);

  Observation Seen = watch(Entry, Under, std::move(Marker));
  if (Seen.Stopped != Observation::Stop::None)
    close();
  if (interruptingSignal())
    return makeError("interrupted");
  if (!Seen.ServerFailure.empty())
    return makeError(Seen.ServerFailure);
  return Seen;
}

} // namespace docproof

#include "lib/run/Session.h"

#include "lib/platform/Messages.h"
#include "lib/run/ChannelReader.h"
#include "lib/support/Host.h"
#include "llvm/Support/Endian.h"

#include <filesystem>
#include <random>
#include <re2/re2.h>
#include <thread>

namespace docproof {
using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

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

static Error cannotRun(const Strings &Emulator, const Twine &Cause) {
  if (!Emulator.empty())
    return makeError("the Emulator '" + quoteForShell(Emulator) + "' does not run the examples (" +
                     Cause + "); mend that, or only build them with --no-run");
  return makeError("the examples do not run on this machine (" + Cause +
                   "); if they are built for another, name an Emulator in .docproof.yaml, or only "
                   "build them with --no-run");
}

Error Session::open(const Executable &Program, const Strings &Emulator) {
  Strings Arguments = Emulator;
  Arguments.push_back(Program.Path);
  if (Server && OpenCommand == Arguments)
    return Error::success();
  close();
  OpenCommand = Arguments;
  Command Start{Arguments, Folder.path(), serverEnvironment(Folder.path())};
  if (Program.HasLibraries)
    Start.Arguments.emplace_back("--fork-before-libraries");
  else
    // Binds the system's symbols once, and not again in each example.
    Start.Environment.emplace_back("LD_BIND_NOW=1");
  if (Error Failure = Process::start(Start).moveInto(Server))
    return cannotRun(Emulator, StringRef(toString(std::move(Failure))).rsplit(": ").second);
  return Error::success();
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
      std::this_thread::sleep_for(50us);
  Server.reset();
}

Observation Session::watch(const EntryPoint &Entry, const Conditions &Under, std::string Marker) {
  using enum Observation::Stop;
  constexpr auto Tick = 10ms;
  ChannelReader Reader(std::move(Marker), Entry.Program->Types);
  Observation &Observed = Reader.Observed;
  std::string Bytes;
  auto Started = Clock::now();
  for (auto NextCheck = Started + Tick; !Observed.How && Observed.Stopped == None;) {
    Process::Reading Got = Server->receive(Bytes, Tick);
    // QEMU reports a program's death among that program's output.
    static const RE2 DeathNotice(R"(qemu: uncaught target signal \d+ [^\n]*\n)", RE2::Latin1);
    if (!Under.Emulator.empty())
      RE2::GlobalReplace(&Bytes, DeathNotice, "");
    Reader.read(Bytes);
    auto Now = Clock::now();
    if (Now >= NextCheck && !Observed.How) {
      NextCheck = Now + Tick;
      Observed.PeakMemory = std::max(Observed.PeakMemory, residentBytes(Observed.Id));
    }
    if (Reader.volume() > Under.MaxOutput)
      Observed.Stopped = Output;
    else if (Observed.PeakMemory > Under.MaxMemory)
      Observed.Stopped = Memory;
    else if (Observed.How)
      break;
    else if (Now - Started > Under.Timeout)
      Observed.Stopped = Timeout;
    else if (Got == Process::Reading::Ended || interruptingSignal())
      Observed.Stopped = Lost;
  }
  Reader.flush(Bytes);
  return std::move(Observed);
}

/// Making and removing a folder waits for the disk, so one that is still as new
/// serves again.
Error Session::provideEmptyDirectory() {
  namespace fs = std::filesystem;
  std::error_code Ignored;
  if (fs::file_status Status = fs::symlink_status(Empty, Ignored);
      fs::is_directory(Status) && Status.permissions() == fs::perms::owner_all &&
      fs::is_empty(Empty, Ignored))
    return Error::success();
  if (!Empty.empty())
    removeTree(Empty);
  Empty = Folder.newPath("run");
  return makeDirectories(Empty, 0700);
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
  if (Error Failure = joinErrors(open(*Entry.Program, Under.Emulator), provideEmptyDirectory()))
    return Failure;
  std::string InputFile = Input ? Folder.newPath("input") : "/dev/null";
  if (Error Failure = joinErrors(copyFiles(Under, Empty),
                                 Input ? writeFile(InputFile, *Input) : Error::success()))
    return Failure;
  const std::string &Directory = Under.Directory.empty() ? Empty : Under.Directory;
  std::string Marker = newMarker();
  std::string Request = Marker + std::to_string(Entry.Index) + '\0' + Directory + '\0' + InputFile +
                        '\0' + "PWD=" + Directory + '\0';
  for (const std::string &Variable : Environment)
    Request += Variable + '\0';
  llvm::support::ulittle32_t Size(Request.size());
  if (Size >= DocproofRequestSize)
    return makeError("an example's environment is larger than " + formatSize(DocproofRequestSize));
  // This fails only if the program has died, and then its last words say why.
  Server->send(std::string(reinterpret_cast<const char *>(&Size), sizeof Size) + Request);

  Observation Observed = watch(Entry, Under, std::move(Marker));
  if (Observed.Stopped != Observation::Stop::None)
    close();
  if (interruptingSignal())
    return makeError("interrupted");
  if (!Observed.ServerFailure.empty())
    return makeError(Observed.ServerFailure);
  // No code of the example's has run yet. A shared library that does not load is a link failure.
  if (!Observed.HasStarted && Observed.Stopped == Observation::Stop::Lost &&
      (!Under.Emulator.empty() || !isLoaderComplaint(Observed.Stray)))
    return cannotRun(Under.Emulator, Observed.Stray.empty()
                                         ? "it ended without a word"
                                         : StringRef(Observed.Stray).trim().split('\n').first);
  return Observed;
}

} // namespace docproof

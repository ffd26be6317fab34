#include "lib/run/Session.h"

#include "lib/run/ChannelReader.h"
#include "lib/runtime/Channel.h"

#include "llvm/Support/RandomNumberGenerator.h"

#include <fstream>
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
  return Process::start({.Arguments = {Program.Path},
                         .Directory = Folder.path(),
                         .Environment = serverEnvironment(Folder.path())})
      .moveInto(Server);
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
  ChannelReader Reader(std::move(Marker), Entry.Program->Types, Entry.Id);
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

Expected<Observation> Session::run(const EntryPoint &Entry, const Conditions &Under,
                                   const Strings &Environment) {
  if (Error Failure = open(*Entry.Program))
    return Failure;
  std::string Directory = Under.Directory;
  if (Directory.empty()) {
    // In a folder of the session's own, so that sessions share no lock.
    if (Home.empty())
      mkdir((Home = Folder.newPath("run")).c_str(), 0700);
    Directory = Home + "/example";
    if (mkdir(Directory.c_str(), 0700) != 0)
      return makeError("cannot create " + Directory + ": " + llvm::errnoAsErrorCode().message());
  }

  static const uint64_t Secret = [] {
    uint64_t Random = 0;
    std::ignore = llvm::getRandomBytes(&Random, sizeof Random);
    return Random;
  }();
  static std::atomic<uint64_t> Count = 0;
  std::string Marker =
      llvm::fromHex(digestOfParts({std::to_string(Secret), std::to_string(++Count)}));
  std::string Request =
      Marker + std::to_string(Entry.Index) + '\0' + Directory + '\0' + "PWD=" + Directory + '\0';
  for (const std::string &Each : Environment)
    Request += Each + '\0';
  auto Size = static_cast<uint32_t>(Request.size());
  Server->send(std::string(reinterpret_cast<const char *>(&Size), sizeof Size) + Request);

  Observation Seen = watch(Entry, Under, std::move(Marker));
  if (Seen.Stopped != Observation::Stop::None)
    close();
  if (Under.Directory.empty())
    removeTree(Directory);
  if (interruptingSignal())
    return makeError("interrupted");
  return Seen;
}

} // namespace docproof

#include "lib/support/Process.h"

#include "lib/support/Files.h"

#include "llvm/Support/Errno.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"

#include <csignal>
#include <cstring>
#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace docproof {
using namespace std::chrono_literals;

namespace {

std::atomic<int> CaughtSignal = 0;
std::atomic<bool> Cancelled = false;
/// Readable for as long as either is set.
int InterruptEvent = -1;

/// More than any compiler's useful messages. The rest is read and dropped.
constexpr size_t MaxToolOutput = size_t{64} << 20;

void onInterrupt(int Signal) {
  CaughtSignal = Signal;
  eventfd_write(InterruptEvent, 1);
}

std::vector<char *> pointersTo(const Strings &All) {
  std::vector<char *> Pointers;
  for (const std::string &Word : All)
    Pointers.push_back(const_cast<char *>(Word.c_str()));
  return Pointers;
}

std::vector<char *> environmentWith(const Strings &Overrides) {
  std::vector<char *> Entries = pointersTo(Overrides);
  for (char **Entry = environ; *Entry; ++Entry)
    if (llvm::none_of(Overrides, [&](StringRef Override) {
          return Override.split('=').first == StringRef(*Entry).split('=').first;
        }))
      Entries.push_back(*Entry);
  return Entries;
}

/// All that a child needs, made beforehand, as it must not allocate.
struct Launch {
  std::string Program;
  std::vector<char *> Arguments;
  std::vector<char *> Environment;
  const std::string &Directory;
  int Input;
  int Output;
  /// The child's errno, if it did not become the program.
  volatile int Failure = 0;
};

/// Runs in the child, on its parent's memory.
[[noreturn]] void become(Launch &What) {
  for (int Signal = 1; Signal < NSIG; ++Signal)
    std::signal(Signal, SIG_DFL);
  sigset_t None;
  sigemptyset(&None);
  if (setpgid(0, 0) == 0 && dup2(What.Input, STDIN_FILENO) >= 0 &&
      dup2(What.Output, STDOUT_FILENO) >= 0 && dup2(What.Output, STDERR_FILENO) >= 0 &&
      (What.Directory.empty() || chdir(What.Directory.c_str()) == 0) &&
      pthread_sigmask(SIG_SETMASK, &None, nullptr) == 0)
    execve(What.Program.c_str(), What.Arguments.data(), What.Environment.data());
  What.Failure = errno;
  _exit(127);
}

/// Not posix_spawn, which cannot change directory before glibc 2.29, nor report
/// a failure to start before 2.24.
int launch(Launch &What, pid_t &Id) {
  // No handler may run in the child while it shares this memory.
  sigset_t All;
  sigset_t Before;
  sigfillset(&All);
  pthread_sigmask(SIG_SETMASK, &All, &Before);
  What.Failure = 0;
  pid_t Child = vfork(); // NOLINT(bugprone-unsafe-functions)
  if (Child == 0)
    become(What);
  int Failure = Child < 0 ? errno : What.Failure;
  if (Child > 0 && Failure)
    waitpid(Child, nullptr, 0);
  pthread_sigmask(SIG_SETMASK, &Before, nullptr);
  Id = Child;
  return Failure;
}

int spawn(const Command &What, int Input, int Output, pid_t &Id) {
  std::optional<std::string> Program = What.Arguments.front();
  if (!StringRef(*Program).contains('/'))
    Program = findProgram(*Program, currentDirectory());
  if (!Program)
    return ENOENT;
  Launch Prepared{.Program = *Program,
                  .Arguments = pointersTo(What.Arguments),
                  .Environment = environmentWith(What.Environment),
                  .Directory = What.Directory,
                  .Input = Input,
                  .Output = Output};
  Prepared.Arguments.push_back(nullptr);
  Prepared.Environment.push_back(nullptr);
  int Failure = launch(Prepared, Id);
  // A program just written is busy while another thread's child, between its
  // fork and its exec, still holds the descriptor.
  for (int Attempt = 0; Failure == ETXTBSY && Attempt < 200; ++Attempt) {
    std::this_thread::sleep_for(1ms);
    Failure = launch(Prepared, Id);
  }
  return Failure;
}

/// Knows the standard signals that end a process. glibc has sigabbrev_np only
/// from 2.32.
const char *nameOfSignal(int Signal) {
#define NAMED(Signal)                                                                              \
  {                                                                                                \
    Signal, #Signal                                                                                \
  }
  static constexpr std::pair<int, const char *> Names[]{
      NAMED(SIGHUP),    NAMED(SIGINT),  NAMED(SIGQUIT), NAMED(SIGILL),    NAMED(SIGTRAP),
      NAMED(SIGABRT),   NAMED(SIGBUS),  NAMED(SIGFPE),  NAMED(SIGKILL),   NAMED(SIGUSR1),
      NAMED(SIGSEGV),   NAMED(SIGUSR2), NAMED(SIGPIPE), NAMED(SIGALRM),   NAMED(SIGTERM),
      NAMED(SIGSTKFLT), NAMED(SIGXCPU), NAMED(SIGXFSZ), NAMED(SIGVTALRM), NAMED(SIGPROF),
      NAMED(SIGPOLL),   NAMED(SIGPWR),  NAMED(SIGSYS)};
#undef NAMED
  for (auto [Number, Name] : Names)
    if (Number == Signal)
      return Name;
  return nullptr;
}

} // namespace

Error takeOverSignals() {
  // Otherwise a pipe could take the number of a stream that the parent left closed.
  std::error_code Failure = llvm::sys::Process::FixupStandardFileDescriptors();
  if (!Failure && (InterruptEvent = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) < 0)
    Failure = llvm::errnoAsErrorCode();
  if (Failure)
    return makeError("cannot open a file descriptor: " + Failure.message());
  // While it is ignored, no child's status can be had.
  std::signal(SIGCHLD, SIG_DFL);
  for (int Signal : {SIGINT, SIGTERM})
    std::signal(Signal, onInterrupt);
  // Unless nohup has asked to outlive the terminal.
  if (std::signal(SIGHUP, onInterrupt) == SIG_IGN)
    std::signal(SIGHUP, SIG_IGN);
  // These show as failed writes instead.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  return Error::success();
}

void setCancelled(bool IsCancelled) {
  Cancelled = IsCancelled;
  eventfd_t Ignored = 0;
  if (!IsCancelled)
    eventfd_read(InterruptEvent, &Ignored);
  if (IsCancelled || CaughtSignal)
    eventfd_write(InterruptEvent, 1);
}

int interruptingSignal() {
  return CaughtSignal ? CaughtSignal.load() : -static_cast<int>(Cancelled);
}

void dieOfInterrupt() {
  if (int Signal = CaughtSignal) {
    std::signal(Signal, SIG_DFL);
    std::raise(Signal);
  }
}

bool waitUntilReadable(int Descriptor, Duration Timeout) {
  std::array<pollfd, 2> Watched{{{Descriptor, POLLIN, 0}, {InterruptEvent, POLLIN, 0}}};
  auto Milliseconds = std::chrono::ceil<std::chrono::milliseconds>(Timeout);
  poll(Watched.data(), Watched.size(),
       static_cast<int>(std::clamp<int64_t>(Milliseconds.count(), 0, INT_MAX)));
  return Watched[0].revents != 0 && !interruptingSignal();
}

Exit Exit::fromWaitStatus(int WaitStatus) {
  return WIFSIGNALED(WaitStatus) ? Exit{0, WTERMSIG(WaitStatus)} : Exit{WEXITSTATUS(WaitStatus), 0};
}

std::string Exit::describe() const {
  if (!Signal)
    return "exited with status " + std::to_string(Status);
  if (const char *Name = nameOfSignal(Signal))
    return ("died of " + Twine(Name) + " (" + strsignal(Signal) + ")").str();
  return "died of signal " + std::to_string(Signal);
}

Expected<std::unique_ptr<Process>> Process::start(const Command &What) {
  if (interruptingSignal())
    return makeError("interrupted");
  std::array<int, 2> In{-1, -1};
  std::array<int, 2> Out{-1, -1};
  pid_t Id = 0;
  int Failure = pipe2(In.data(), O_CLOEXEC) || pipe2(Out.data(), O_CLOEXEC)
                    ? errno
                    : spawn(What, In[0], Out[1], Id);
  close(In[0]);
  close(Out[1]);
  auto Started = std::make_unique<Process>(Failure ? 0 : Id, In[1], Out[0]);
  if (Failure)
    return makeError("cannot start " + What.Arguments.front() + ": " +
                     std::generic_category().message(Failure));
  return Started;
}

Process::~Process() {
  stop();
  closeInput();
  close(Output);
}

bool Process::send(StringRef Bytes) const {
  return write(Input, Bytes.data(), Bytes.size()) == static_cast<ssize_t>(Bytes.size());
}

void Process::closeInput() {
  if (Input >= 0)
    close(std::exchange(Input, -1));
}

Process::Reading Process::receive(std::string &Into, Duration Timeout) const {
  if (!waitUntilReadable(Output, Timeout))
    return Reading::Nothing;
  std::array<char, 1 << 16> Buffer;
  ssize_t Count = llvm::sys::RetryAfterSignal(-1, read, Output, Buffer.data(), Buffer.size());
  if (Count <= 0)
    return Reading::Ended;
  Into.append(Buffer.data(), Count);
  return Reading::Data;
}

bool Process::hasExited() const {
  siginfo_t Info{};
  return !Id || waitid(P_PID, Id, &Info, WEXITED | WNOHANG | WNOWAIT) != 0 || Info.si_pid != 0;
}

Exit Process::stop() {
  int WaitStatus = 0;
  if (Id) {
    kill(-Id, SIGKILL);
    // If the status is lost, the process must not seem to have succeeded.
    if (llvm::sys::RetryAfterSignal(-1, waitpid, std::exchange(Id, 0), &WaitStatus, 0) < 0)
      return {.Signal = SIGKILL};
  }
  return Exit::fromWaitStatus(WaitStatus);
}

Expected<Completion> runToEnd(const Command &What, Duration Timeout,
                              llvm::function_ref<bool()> HasGoneTooFar) {
  auto Started = Process::start(What);
  if (!Started)
    return Started.takeError();
  Process &Child = **Started;
  Child.closeInput();

  Completion Result;
  auto Deadline = std::chrono::steady_clock::now() + Timeout;
  while (!Result.TimedOut && !(HasGoneTooFar && HasGoneTooFar())) {
    // Asked first, so that nothing written before the exit is missed. The pipe
    // cannot tell, as something the child started may hold it open.
    bool Exited = Child.hasExited();
    Process::Reading Got = Child.receive(Result.Output, Exited ? 0ms : 20ms);
    if (interruptingSignal())
      return makeError("interrupted");
    if (Exited && Got != Process::Reading::Data)
      break;
    if (Got == Process::Reading::Ended)
      std::this_thread::sleep_for(200us);
    Result.Output.resize(std::min(Result.Output.size(), MaxToolOutput));
    Result.TimedOut = std::chrono::steady_clock::now() > Deadline;
  }
  Result.How = Child.stop();
  return Result;
}

std::optional<std::string> findProgram(StringRef Name, StringRef Directory) {
  if (Name.empty())
    return std::nullopt;
  llvm::ErrorOr<std::string> Found = llvm::sys::findProgramByName(Name);
  if (!Found)
    return std::nullopt;
  std::string Path = resolvePath(Directory, *Found);
  return llvm::sys::fs::can_execute(Path) ? std::optional(Path) : std::nullopt;
}

} // namespace docproof

// Child processes. Each gets a process group of its own, so that whatever it
// starts can be stopped with it, and every wait ends on an interrupt.

#ifndef DOCPROOF_SUPPORT_PROCESS_H
#define DOCPROOF_SUPPORT_PROCESS_H

#include "lib/support/Basics.h"
#include "lib/support/Text.h"

#include <sys/types.h>

namespace docproof {

/// From now on SIGINT, SIGTERM and SIGHUP end all waits in place of the
/// process, so that the stages unwind and clean up.
Error takeOverSignals();

/// While \p IsCancelled, all waits end as they do after a signal.
void setCancelled(bool IsCancelled);

/// The signal that was caught; negative while cancelled; or else 0.
int interruptingSignal();

/// Ends the process by the signal that was caught, if one was.
void dieOfInterrupt();

/// Waits until \p Descriptor can be read. False after \p Timeout or an
/// interrupt.
bool waitUntilReadable(int Descriptor, Duration Timeout);

struct Command {
  Strings Arguments;
  /// Empty for the current directory.
  std::string Directory;
  /// NAME=VALUE entries, laid over docproof's own environment.
  Strings Environment;
};

/// How a process ended: with a status, or by a signal.
struct Exit {
  int Status = 0;
  int Signal = 0;

  static Exit fromWaitStatus(int WaitStatus);
  bool succeeded() const { return Status == 0 && Signal == 0; }
  /// "exited with status 1", "died of SIGSEGV (Segmentation fault)".
  std::string describe() const;
};

/// A running process with one pipe to its input and one from its standard
/// output and error.
class Process {
public:
  static Expected<std::unique_ptr<Process>> start(const Command &What);
  Process(pid_t Id, int Input, int Output) : Id(Id), Input(Input), Output(Output) {}
  Process(const Process &) = delete;
  ~Process();

  bool send(StringRef Bytes) const;
  void closeInput();

  enum class Reading : uint8_t { Data, Nothing, Ended };
  /// Appends what arrives within \p Timeout.
  Reading receive(std::string &Into, Duration Timeout) const;

  bool hasExited() const;

  /// Kills the whole group and says how the process itself ended.
  Exit stop();

private:
  pid_t Id;
  int Input;
  int Output;
};

struct Completion {
  Exit How;
  bool TimedOut = false;
  /// Standard output and error together.
  std::string Output;

  bool succeeded() const { return !TimedOut && How.succeeded(); }
};

/// Runs a command to its end with nothing on standard input. An interrupt is an
/// error. It is killed early once \p HasGoneTooFar says so.
Expected<Completion> runToEnd(const Command &What, Duration Timeout,
                              llvm::function_ref<bool()> HasGoneTooFar = {});

/// The path of a program given by name or by a path from \p Directory.
std::optional<std::string> findProgram(StringRef Name, StringRef Directory);

} // namespace docproof

#endif

// What one run of an example did: each step's output, and how it ended. ChannelReader.h fills it
// in, and Judge.h compares it with the example.

#ifndef DOCPROOF_RUN_OBSERVATION_H
#define DOCPROOF_RUN_OBSERVATION_H

#include "lib/model/Result.h"
#include "lib/support/Process.h"

#include <set>

namespace docproof {

struct Thrown {
  std::string Type;
  std::string Message;
};

struct Falsified {
  int Step = 0;
  /// A DocproofCase.
  int Cause = 0;
  /// "Falsifiable, after ..." and the arguments.
  std::string Text;
  bool WasTested = false;
};

struct Observation {
  struct StepRecord : Printed {
    /// If statements with a Mark printed some of it: the rest.
    bool HasMarkedOutput = false;
    Printed Unmarked;
    /// How much of it came before the last checkpoint.
    size_t Checkpointed = 0;
    /// Where the value that docproof printed after it begins.
    size_t ValueAt = std::string::npos;
    /// The value of a statement that a marker speaks of.
    Printed Aside;
    /// The exception that its `throws` ending caught.
    std::optional<Thrown> Caught;
    /// Its Ending::Statement has begun and not come to its end.
    bool IsAtEnding = false;
  };
  std::map<int, StepRecord> Steps;
  /// By MarkedStatement::Id.
  std::map<int, Printed> MarkedOutputs;
  std::map<int, Printed> Asides;
  /// For a checkpoint: all since the one before, with what marked statements printed.
  std::map<int, Printed> Stretches;
  /// The lines, as compiled, of the comments that were asserted.
  std::set<int64_t> ReachedLines;
  /// The step that was running at the end; negative before, between and after.
  int Current = -1;
  /// What was printed outside any step, and of that, what came after the last.
  std::string Stray;
  std::string Afterwards;

  /// Its process, if it ran for more than a moment.
  pid_t Id = 0;
  /// The program got as far as docproof's runtime.
  bool HasStarted = false;
  /// It ran to the end of its last step.
  bool Finished = false;
  /// Its function returned before that.
  bool Returned = false;
  Duration ProcessorTime{};
  uint64_t PeakMemory = 0;
  /// Unset if it was stopped.
  std::optional<Exit> How;
  enum class Stop : uint8_t { None, Timeout, Output, Memory, Lost };
  Stop Stopped = Stop::None;

  /// Why the example could not be run or watched.
  std::string ServerFailure;
  std::optional<Remark> Assertion;
  std::optional<Thrown> Uncaught;
  /// The step of the first sanitizer finding, and its summary.
  std::optional<std::pair<int, std::string>> Finding;
  std::vector<Frame> Stack;
  std::map<int64_t, Falsified> Properties;

  const StepRecord &step(int Index) const {
    static const StepRecord Silent;
    auto Found = Steps.find(Index);
    return Found == Steps.end() ? Silent : Found->second;
  }
};

} // namespace docproof

#endif

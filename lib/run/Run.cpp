#include "lib/run/Run.h"

#include "lib/run/Judge.h"
#include "lib/run/Mismatch.h"

#include "llvm/Support/FileSystem.h"

#include <cmath>

namespace docproof {
namespace {

constexpr unsigned SeriesLength = 20;

/// Repeats \p RunOnce as the example asks. It gets the run's number, and sets
/// the verdict's Time to the processor time used.
Expected<Verdict> repeat(const Example &Subject,
                         llvm::function_ref<Expected<Verdict>(unsigned)> RunOnce) {
  const Demands &Asks = Subject.Asks;
  unsigned Runs = Asks.Repeat.value_or(Asks.Frequency ? 100 : 1);
  if (Asks.MaxTime)
    Runs = std::max(Runs, SeriesLength);
  auto Needed =
      std::max(1U, static_cast<unsigned>(std::ceil(Asks.Frequency.value_or(1) * Runs - 1e-9)));

  auto Started = std::chrono::steady_clock::now();
  Verdict Result;
  std::vector<Duration> Times;
  std::vector<Remark> Unchecked;
  unsigned Failures = 0;
  for (unsigned Run = 0; Run < Runs && Runs - Failures >= Needed; ++Run) {
    Expected<Verdict> Next = RunOnce(Run);
    if (!Next)
      return Next;
    if (!Next->failed() && Times.empty())
      Unchecked = Next->Unchecked;
    if (!Next->failed())
      Times.push_back(Next->Time);
    else if (Failures++ == 0)
      Result = std::move(*Next);
  }
  if (Runs - Failures >= Needed) {
    Result = {.Unchecked = Unchecked};
    if (Duration Bound = boundOfMean(Times); Asks.MaxTime && Bound > *Asks.MaxTime)
      Result = Verdict::failure(Reason::Budget, Subject.Where,
                                "takes up to " + formatDuration(Bound) +
                                    " of processor time; the budget is " +
                                    formatDuration(*Asks.MaxTime));
  } else if (Runs > 1) {
    Result.Message += (" (" + Twine(Failures) + " of the first " + Twine(Failures + Times.size()) +
                       " runs failed; " + Twine(Needed) + " of " + Twine(Runs) + " must pass)")
                          .str();
    // Output that varies is not an expectation to write down.
    Result.Differences.clear();
  }
  Result.Time = std::chrono::steady_clock::now() - Started;
  return Result;
}

/// The values of each enumeration, in the form that Arbitrary.h reads.
std::string listEnumerators(const EntryPoint &Entry) {
  std::string List;
  for (const std::string &Signature : Entry.Program->Types.Signatures)
    if (const TypeShape *Type =
            Entry.Program->Types.find(keyInSignature(Signature), TypeKind::Enum)) {
      List += Signature;
      for (const TypeShape &Part : Type->Parts)
        List += "\t" + std::to_string(static_cast<uint64_t>(Part.Number));
      List += '\n';
    }
  return List;
}

Strings environmentOf(const Example &Subject, unsigned Run) {
  return {"DOCPROOF_SOURCE_DIR=" + parent_path(Subject.Where.File).str(),
          "DOCPROOF_RUN=" + std::to_string(Run)};
}

Expected<Verdict> runRunnerOnce(const Example &Subject, const Conditions &Under, StringRef Folder,
                                unsigned Run) {
  std::string Source = (Folder + "/source").str();
  std::string Out = (Folder + "/stdout").str();
  std::string Err = (Folder + "/stderr").str();
  const Step &Block = Subject.Steps.front();
  for (const auto &[Path, Text] : {std::pair(Source, textOf(Block.Code)), {Out, ""}, {Err, ""}})
    if (Error Failure = writeFile(Path, Text))
      return Failure;
  auto IsFlooded = [&] {
    return llvm::any_of(std::array{Out, Err}, [&](const std::string &Path) {
      uint64_t Size = 0;
      return !llvm::sys::fs::file_size(Path, Size) && Size > Under.MaxOutput;
    });
  };
  auto Fail = [&](Reason Why, const Twine &Message) {
    return Verdict::failure(Why, Subject.Where,
                            "the runner " + displayPath(Subject.Runner) + " " + Message);
  };
  auto Started = std::chrono::steady_clock::now();
  Expected<Completion> Done = runToEnd(
      {.Arguments = {Subject.Runner, Source, Out, Err}, .Environment = environmentOf(Subject, Run)},
      Under.Timeout, IsFlooded);
  if (!Done && interruptingSignal())
    return Done.takeError();
  if (!Done) {
    std::string Problem = toString(Done.takeError());
    return Fail(Reason::Runner, "cannot start: " + StringRef(Problem).rsplit(": ").second +
                                    "; it must be executable and begin with a #! line that works");
  }
  if (IsFlooded())
    return Fail(Reason::Limit, "wrote more than the limit of " + formatSize(Under.MaxOutput));
  Printed Actual;
  if (Error Failure = readBytes(Done->succeeded() ? Out : Err).moveInto(Actual.Output))
    return Fail(Reason::Runner, "left no output: " + toString(std::move(Failure)));
  if (!Done->succeeded()) {
    Verdict Result = Done->TimedOut
                         ? Fail(Reason::Timeout, "timed out after " + formatDuration(Under.Timeout))
                         : Fail(Reason::Runner, Done->How.describe());
    Result.Detail = Actual.Output + Done->Output;
    return Result;
  }
  if (!meetsExpectation(Block, Actual))
    return explainMismatch(Subject, 0, Actual);
  return Verdict{.Time = std::chrono::steady_clock::now() - Started};
}

} // namespace

Duration boundOfMean(ArrayRef<Duration> Times) {
  // The 99.9% point of the standard normal distribution.
  constexpr double Quantile = 3.0902;
  auto Count = static_cast<double>(Times.size());
  double Mean = 0;
  double Squares = 0;
  for (Duration Time : Times)
    Mean += static_cast<double>(Time.count()) / Count;
  for (Duration Time : Times)
    Squares += std::pow(static_cast<double>(Time.count()) - Mean, 2);
  double Variance = Count > 1 ? Squares / (Count - 1) : 0;
  return Duration(std::llround(Mean + Quantile * std::sqrt(Variance / SeriesLength)));
}

Expected<Verdict> runExample(const Example &Subject, const EntryPoint &Entry,
                             const Conditions &Under, Session &In) {
  return repeat(Subject, [&](unsigned Run) -> Expected<Verdict> {
    Strings Environment = environmentOf(Subject, Run);
    if (Entry.HasProperty)
      Environment.insert(Environment.end(),
                         {"DOCPROOF_SEED=" + Under.Seed + ":" + std::to_string(Run) + ":" +
                              digestOf(textOf(Subject.Steps.front().Code)),
                          "DOCPROOF_ENUMS=" + listEnumerators(Entry)});
    Expected<Observation> Observed = In.run(Entry, Under, Environment, Subject.Asks.Input);
    if (!Observed)
      return Observed.takeError();
    Verdict Result = judge(Subject, *Observed, Under, Entry.LineShift);
    if (Result.failed() && !Observed->Properties.empty())
      Result.Hint = "replay with: " + quoteForShell({"docproof", "--seed=" + Under.Seed,
                                                     displayPath(Subject.Where.File) + ":" +
                                                         std::to_string(Subject.Where.Line)});
    Result.Time = Observed->ProcessorTime;
    return Result;
  });
}

Expected<Verdict> runWithRunner(const Example &Subject, const Conditions &Under, bool Keep) {
  // Runners rename their source into the current directory and put its name in
  // shell commands unquoted, so it needs a plain name on that file system.
  bool IsWritable = llvm::sys::fs::can_write(".");
  auto Folder = IsWritable ? Scratch::createIn(".", ".docproof-", Keep) : Scratch::create(Keep);
  if (!Folder)
    return Folder.takeError();
  std::string Path = IsWritable ? displayPath((*Folder)->path()) : (*Folder)->path();
  Expected<Verdict> Result =
      repeat(Subject, [&](unsigned Run) { return runRunnerOnce(Subject, Under, Path, Run); });
  if (Result && Result->failed() && Keep)
    Result->Hint = "the runner's files are in " + Path;
  return Result;
}

} // namespace docproof

#include "lib/run/Judge.h"

#include "lib/platform/Messages.h"
#include "lib/run/Mismatch.h"
#include "lib/runtime/Channel.h"
#include "lib/support/Digest.h"

#include <csignal>

namespace docproof {
namespace {

class Judge {
public:
  Judge(const Example &Subject, const Observation &Observed, const Conditions &Under, int LineShift)
      : Subject(Subject), Observed(Observed), Under(Under), LineShift(LineShift) {}

  Verdict decide() const {
    std::optional<Verdict> First;
    std::vector<Difference> Differences;
    bool OnlyDiffers = true;
    std::vector<unsigned> FailedSteps;
    auto Note = [&](Verdict Failure, size_t Index) {
      FailedSteps.push_back(Index + 1);
      OnlyDiffers &= !Failure.Differences.empty();
      llvm::append_range(Differences, Failure.Differences);
      if (!First)
        First = std::move(Failure);
    };
    std::optional<Verdict> Fault = findFault();
    // Steps from the one that failed to end have no output to speak of.
    size_t Complete = Subject.Steps.size();
    if (Fault && Observed.Finding && Observed.Finding->first >= 0)
      Complete = Observed.Finding->first;
    else if (Fault && !Observed.Finished)
      Complete = std::max(Observed.Current, 0);
    for (size_t Index = 0; Index < std::min(Complete, Subject.Steps.size()); ++Index)
      if (std::optional<Verdict> Failure = judgeStep(Index))
        Note(std::move(*Failure), Index);
    if (Fault) {
      // The reason is the first failure's, so only these steps show that it also stopped.
      bool IsMasked = First.has_value();
      Note(std::move(*Fault), Complete);
      for (size_t Index = Complete + 1; IsMasked && Index <= Subject.Steps.size(); ++Index)
        FailedSteps.push_back(Index + 1);
    }
    if (!First)
      return {.Unchecked = findUnreached()};
    First->FailedSteps = FailedSteps;
    for (const Difference &Unmet : Differences)
      if (!Subject.Steps[Unmet.Step].MarkedStatements.empty())
        First->Particulars.push_back(std::to_string(Unmet.Step + 1) + "." +
                                     std::to_string(Unmet.Claim + 1));
    First->Differences = OnlyDiffers ? Differences : std::vector<Difference>();
    return *First;
  }

private:
  std::vector<Remark> findUnreached() const {
    std::vector<Remark> Unreached;
    for (const Step &Part : Subject.Steps)
      for (unsigned Number : Part.AssertedLines)
        if (!Observed.ReachedLines.contains(int64_t{Number} - LineShift))
          Unreached.push_back(
              {{Subject.codeFile(), Number}, "the example never gets to this comparison"});
    return Unreached;
  }

  Verdict fault(Reason Why, const Twine &Message, std::optional<int> At = std::nullopt) const {
    int Index = At.value_or(Observed.Current);
    StringRef When = Index >= 0 || Why == Reason::Link ? ""
                     : Observed.Finished               ? ", after its last step"
                                                       : ", before its first step";
    Verdict Result = Verdict::failure(Why, placeOfStep(Subject, Index), Message + When);
    Result.Detail = Index >= 0 ? Observed.step(Index).Output : Observed.Stray;
    return Result;
  }

  std::optional<Verdict> findFault() const {
    using enum Observation::Stop;
    if (Observed.Assertion)
      return explainAssertion(*Observed.Assertion);
    if (Observed.Finding) {
      StringRef Summary = Observed.Finding->second;
      Summary.consume_front("SUMMARY: ");
      return fault(Reason::Crash,
                   Summary.empty() ? "the sanitizer found undefined behaviour"
                                   : Summary.split(" (/").first.trim(),
                   Observed.Finding->first);
    }
    if (Observed.Uncaught) {
      Verdict Result =
          fault(Reason::Exception, "unexpected exception " + Observed.Uncaught->Type +
                                       (Observed.Uncaught->Message.empty() ? "" : ": ") +
                                       Observed.Uncaught->Message);
      if (Observed.Current >= 0 && Subject.Steps[0].ShowsValue)
        Result.Hint =
            "if it is meant, end the expectation with 'throws " + Observed.Uncaught->Type + "'";
      return Result;
    }
    if (Observed.Stopped == Timeout)
      return fault(Reason::Timeout, "timed out after " + formatDuration(Under.Timeout));
    if (Observed.Stopped == Output)
      return fault(Reason::Limit, "printed more than the limit of " + formatSize(Under.MaxOutput));
    if (Observed.Stopped == Memory)
      return fault(Reason::Limit,
                   "used more memory than the limit of " + formatSize(Under.MaxMemory));
    if (!Observed.How)
      return isLoaderComplaint(Observed.Stray)
                 ? fault(Reason::Link, "the program did not start")
                 : fault(Reason::Crash, "the process that watched the example died");
    return judgeExit(*Observed.How);
  }

  std::optional<Verdict> judgeExit(const Exit &How) const {
    const Ending &Wanted = Subject.Steps.back().End;
    bool EndedInLastStep =
        !Observed.Returned && Observed.Current + 1 == static_cast<int>(Subject.Steps.size());
    bool IsAsStated =
        Wanted.Kind == EndingKind::Aborts
            ? How.Signal == SIGABRT
            : Wanted.Kind == EndingKind::Exits && !How.Signal && How.Status == Wanted.Status;
    if ((EndedInLastStep && IsAsStated) || (How.succeeded() && endedNormally()))
      return std::nullopt;
    if (How.succeeded() && Observed.Returned)
      return fault(Reason::Exit, "returned before its end");
    Verdict Result =
        fault(How.Signal ? Reason::Crash : Reason::Exit,
              "the example " + How.describe() + (How.succeeded() ? " before its end" : ""));
    Result.Signal = How.Signal;
    Result.Stack = Observed.Stack;
    return Result;
  }

  bool endedNormally() const {
    return Subject.IsProgram ? Observed.Current == 0 && !Observed.Returned : Observed.Finished;
  }

  Verdict explainAssertion(const Remark &Failed) const {
    auto [Source, Values] = StringRef(Failed.Message).split('\n');
    Verdict Result = fault(Reason::Assertion, "failed: " + Source);
    Result.Detail = Values.str();
    constexpr size_t Digits = 8;
    Result.Particulars = {digestOf(Source).substr(0, Digits)};
    for (const auto &[Id, Property] : Observed.Properties)
      Result.Detail += Property.Text + "\n";
    for (const Step &Part : Subject.Steps)
      for (const Line &Code : Part.Code)
        if (Failed.Where.File == Subject.codeFile() && Code.Number == Failed.Where.Line + LineShift)
          Result.Where = placeOf(
              Subject, Code.Text.contains("assert") ? Code.from(Code.Text.find("assert")) : Code);
    return Result;
  }

  std::optional<Verdict> judgeProperties(int Index, StringRef Expected) const {
    for (const auto &[Id, Property] : Observed.Properties) {
      if (std::max(Property.Step, 0) != Index)
        continue;
      bool IsExcused =
          Expected.contains("Falsifiable")
              ? Property.Cause != DocproofDiscarded && Property.Cause != DocproofAsserted
              : Property.WasTested && Property.Cause == DocproofWasFalse &&
                    Subject.Steps[Index].ShowsOutcome;
      if (IsExcused)
        continue;
      std::string How = Property.Cause == DocproofDiscarded  ? "discards too many cases"
                        : Property.Cause == DocproofWasFalse ? "is false"
                        : Property.Cause == DocproofThrew    ? "throws"
                        : Property.Cause == DocproofAsserted
                            ? "fails an assertion"
                            : Exit{0, Property.Cause - DocproofCrashed}.describe();
      Verdict Result = fault(Reason::Property, "the property " + How, Index);
      Result.Detail = Property.Text;
      return Result;
    }
    return std::nullopt;
  }

  std::optional<Verdict> judgeStep(size_t Index) const {
    const Step &Claim = Subject.Steps[Index];
    const Ending &Wanted = Claim.End;
    // It does not run, but its summaries speak of the steps before it.
    if (Wanted.Kind == EndingKind::DoesNotCompile)
      return Claim.Summaries.empty() ? std::nullopt : findMismatch(Subject, Index, Observed);
    const Observation::StepRecord &Record = Observed.step(static_cast<int>(Index));
    if (auto Failure = judgeProperties(static_cast<int>(Index), textOf(Claim.Output)))
      return Failure;

    Location EndingPlace =
        Wanted.Written.empty() ? Subject.Where : placeOf(Subject, Wanted.Written.front());
    bool Ended = endedNormally() && Observed.How && Observed.How->succeeded() &&
                 !(Subject.IsProgram && Wanted.Kind == EndingKind::Exits && Wanted.Status == 0);
    if ((Wanted.Kind == EndingKind::Throws && !Record.Caught) ||
        ((Wanted.Kind == EndingKind::Exits || Wanted.Kind == EndingKind::Aborts) && Ended)) {
      Verdict Result = Verdict::failure(Reason::Output, EndingPlace,
                                        Twine("the step ends normally, but should ") +
                                            (Wanted.Kind == EndingKind::Throws  ? "throw"
                                             : Wanted.Kind == EndingKind::Exits ? "exit"
                                                                                : "abort"));
      Result.Detail = Record.Output;
      return Result;
    }

    if (Wanted.Statement && Wanted.Kind != EndingKind::Normal && !Record.IsAtEnding)
      return Verdict::failure(Reason::Output, EndingPlace,
                              "the example ends in that way, but at another statement");

    std::optional<Verdict> Result = findMismatch(Subject, Index, Observed);
    if (!Record.Caught || hasWantedMessage(Claim, *Record.Caught))
      return Result;
    if (!Result) {
      Result = Verdict::failure(Reason::Output, EndingPlace, "the exception's message differs");
      Result->Comparison = {Wanted.Text.value_or(""), Record.Caught->Message};
      Result->Parting = matchers::locateMismatch(Wanted.Text.value_or(""), Record.Caught->Message);
    }
    Result->Differences.assign(Claim.MarkedStatements.empty(),
                               {Index, 0, Record, Record.Caught->Message});
    return Result;
  }

  static bool hasWantedMessage(const Step &Claim, const Thrown &Caught) {
    const std::optional<std::string> &Text = Claim.End.Text;
    return !Text ||
           matchers::matches(*Text, Caught.Message, {.Tolerance = Claim.Comparison.Tolerance}) ||
           (Claim.End.TextMayNameType &&
            (Caught.Type == *Text || Caught.Type.ends_with("::" + *Text)));
  }

  const Example &Subject;
  const Observation &Observed;
  const Conditions &Under;
  int LineShift;
};

} // namespace

Verdict judge(const Example &Subject, const Observation &Observed, const Conditions &Under,
              int LineShift) {
  assert(!Subject.Steps.empty() && !Subject.Asks.CompileOnly && "only what has run is judged");
  return Judge(Subject, Observed, Under, LineShift).decide();
}

} // namespace docproof

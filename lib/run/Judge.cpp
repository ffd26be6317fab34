#include "lib/run/Judge.h"

#include "lib/runtime/Channel.h"

#include <csignal>

namespace docproof {
namespace {

using Form = Ending::Form;

Location placeOf(const Example &Subject, const Line &Text) {
  return {Subject.codeFile(), Text.Number, Text.unindented().Column};
}

Location placeOfStep(const Example &Subject, int Index) {
  if (Index >= 0 && static_cast<size_t>(Index) < Subject.Steps.size())
    for (const Line &Each : Subject.Steps[Index].Code)
      if (!Each.isBlank())
        return placeOf(Subject, Each);
  return Subject.Where;
}

std::string hintFor(const Step &Subject, StringRef Expected, StringRef Actual) {
  StringRef LastLine =
      Subject.Code.empty() ? "" : StringRef(Subject.Code.back().Text).split("//").first.trim();
  StringRef Got = Actual.trim();
  if (Subject.ShowsValue && Got.empty() && LastLine.ends_with(";"))
    return "the ';' hides the value; remove it to print the value";
  if (!Subject.CutOff.empty() &&
      matchers::matches(Expected.str() + Subject.CutOff + " ***", Actual))
    return "the blank line ends the expectation; remove it, or put the example in a block";
  if (Subject.Stated == Notation::Bare && !Got.empty() &&
      matchers::matches(Got.str() + " ***", Expected) &&
      Expected.trim().count('\n') > Got.count('\n'))
    return "the expectation runs to a blank line; put one before the prose";
  if (Got.size() >= 2 && Got.front() == '"' &&
      matchers::matches(Expected, Got.drop_front().drop_back()))
    return "a string's value is printed in quotes";
  if (Expected.trim().empty() && Subject.ShowsValue && !LastLine.ends_with(";") &&
      !LastLine.ends_with("}"))
    return "write the output below the prompt (--update does), or hide the value with ';'";
  return {};
}

class Judge {
public:
  Judge(const Example &Subject, const Observation &Seen, const Conditions &Under, int LineShift)
      : Subject(Subject), Seen(Seen), Under(Under), LineShift(LineShift) {}

  Verdict decide() const {
    std::optional<Verdict> First;
    std::vector<Difference> Differences;
    bool OnlyDiffers = true;
    auto Note = [&](Verdict Failure) {
      OnlyDiffers &= !Failure.Differences.empty();
      llvm::append_range(Differences, Failure.Differences);
      if (!First)
        First = std::move(Failure);
    };
    std::optional<Verdict> Fault = findFault();
    // Steps from the one that failed to end have no output to speak of.
    size_t Complete = Subject.Steps.size();
    if (Fault && Seen.Finding && Seen.Finding->first >= 0)
      Complete = Seen.Finding->first;
    else if (Fault && !Seen.Finished)
      Complete = std::max(Seen.Current, 0);
    for (size_t Index = 0; Index < std::min(Complete, Subject.Steps.size()); ++Index)
      if (std::optional<Verdict> Failure = judgeStep(Index))
        Note(std::move(*Failure));
    if (Fault)
      Note(std::move(*Fault));
    if (!First)
      return {};
    First->Differences = OnlyDiffers ? Differences : std::vector<Difference>();
    return *First;
  }

private:
  const Observation::StepRecord &recordOf(int Index) const {
    static const Observation::StepRecord Silent;
    auto Found = Seen.Steps.find(Index);
    return Found == Seen.Steps.end() ? Silent : Found->second;
  }

  Verdict fault(Reason Why, const Twine &Message, std::optional<int> At = std::nullopt) const {
    int Index = At.value_or(Seen.Current);
    StringRef When = Index >= 0 || Why == Reason::Link ? ""
                     : Seen.Finished                   ? ", after its last step"
                                                       : ", before its first step";
    Verdict Result = Verdict::failure(Why, placeOfStep(Subject, Index), Message + When);
    Result.Detail = Index >= 0 ? recordOf(Index).Output : Seen.Stray;
    return Result;
  }

  std::optional<Verdict> findFault() const {
    using enum Observation::Stop;
    if (Seen.Assertion)
      return explainAssertion(*Seen.Assertion);
    if (Seen.Finding) {
      StringRef Summary = Seen.Finding->second;
      Summary.consume_front("SUMMARY: ");
      return fault(Reason::Crash,
                   Summary.empty() ? "the sanitizer found undefined behaviour"
                                   : Summary.split(" (/").first.trim(),
                   Seen.Finding->first);
    }
    if (Seen.Uncaught) {
      Verdict Result = fault(Reason::Exception, "unexpected exception " + Seen.Uncaught->Type +
                                                    (Seen.Uncaught->Message.empty() ? "" : ": ") +
                                                    Seen.Uncaught->Message);
      if (Seen.Current >= 0 && Subject.Steps[0].ShowsValue)
        Result.Hint =
            "if it is meant, end the expectation with 'throws " + Seen.Uncaught->Type + "'";
      return Result;
    }
    if (Seen.Stopped == Timeout)
      return fault(Reason::Timeout, "timed out after " + formatDuration(Under.Timeout));
    if (Seen.Stopped == Output)
      return fault(Reason::Limit, "printed more than the limit of " + formatSize(Under.MaxOutput));
    if (Seen.Stopped == Memory)
      return fault(Reason::Limit,
                   "used more memory than the limit of " + formatSize(Under.MaxMemory));
    if (!Seen.How)
      return StringRef(Seen.Stray).contains("error while loading shared libraries") ||
                     StringRef(Seen.Stray).contains("symbol lookup error")
                 ? fault(Reason::Link, "the program did not start")
                 : fault(Reason::Crash, "the process that watched the example died");
    return judgeExit(*Seen.How);
  }

  std::optional<Verdict> judgeExit(const Exit &How) const {
    const Ending &Wanted = Subject.Steps.back().End;
    bool EndedInLastStep =
        !Seen.Returned && Seen.Current + 1 == static_cast<int>(Subject.Steps.size());
    bool IsAsStated = Wanted.Kind == Form::Aborts ? How.Signal == SIGABRT
                                                  : Wanted.Kind == Form::Exits && !How.Signal &&
                                                        How.Status == Wanted.Status;
    if ((EndedInLastStep && IsAsStated) || (How.succeeded() && endedNormally()))
      return std::nullopt;
    if (How.succeeded() && Seen.Returned)
      return fault(Reason::Exit, "returned before its end");
    return fault(How.Signal ? Reason::Crash : Reason::Exit,
                 "the example " + How.describe() + (How.succeeded() ? " before its end" : ""));
  }

  bool endedNormally() const {
    return Subject.IsProgram ? Seen.Current == 0 && !Seen.Returned : Seen.Finished;
  }

  Verdict explainAssertion(const Remark &Failed) const {
    auto [Source, Values] = StringRef(Failed.Message).split('\n');
    Verdict Result = fault(Reason::Assertion, "failed: " + Source);
    Result.Detail = Values.str();
    for (const auto &[Id, Property] : Seen.Properties)
      Result.Detail += Property.Text + "\n";
    for (const Step &Each : Subject.Steps)
      for (const Line &Code : Each.Code)
        if (Failed.Where.File == Subject.codeFile() && Code.Number == Failed.Where.Line + LineShift)
          Result.Where = placeOf(Subject, StringRef(Code.Text).contains("assert")
                                              ? Code.from(Code.Text.find("assert"))
                                              : Code);
    return Result;
  }

  std::optional<Verdict> judgeProperties(int Index, StringRef Expected) const {
    for (const auto &[Id, Property] : Seen.Properties) {
      if (std::max(Property.Step, 0) != Index)
        continue;
      bool IsExcused =
          Expected.contains("Falsifiable")
              ? Property.Cause != DocproofDiscarded && Property.Cause != DocproofAsserted
              : Property.WasTested && Property.Cause == DocproofWasFalse;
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
    if (Wanted.Kind == Form::DoesNotCompile)
      return std::nullopt;
    const Observation::StepRecord &Record = recordOf(static_cast<int>(Index));
    if (auto Failure = judgeProperties(static_cast<int>(Index), textOf(Claim.Output)))
      return Failure;

    Location EndingPlace =
        Wanted.Written.empty() ? Subject.Where : placeOf(Subject, Wanted.Written.front());
    bool Ended = endedNormally() && Seen.How && Seen.How->succeeded() &&
                 !(Subject.IsProgram && Wanted.Kind == Form::Exits && Wanted.Status == 0);
    if ((Wanted.Kind == Form::Throws && !Record.Caught) ||
        ((Wanted.Kind == Form::Exits || Wanted.Kind == Form::Aborts) && Ended)) {
      Verdict Result = Verdict::failure(Reason::Output, EndingPlace,
                                        Twine("the step ends normally, but should ") +
                                            (Wanted.Kind == Form::Throws  ? "throw"
                                             : Wanted.Kind == Form::Exits ? "exit"
                                                                          : "abort"));
      Result.Detail = Record.Output;
      return Result;
    }

    bool MessageDiffers = Record.Caught && !hasWantedMessage(Claim, *Record.Caught);
    Verdict Result;
    if (!meetsExpectation(Claim, Record.Output, Record.ShowedValue)) {
      Result = explainMismatch(Subject, Index, Record.Output, Record.ShowedValue);
    } else if (MessageDiffers) {
      Result = Verdict::failure(Reason::Output, EndingPlace, "the exception's message differs");
      Result.Comparison = {Wanted.Text.value_or(""), Record.Caught->Message};
      Result.Parting =
          matchers::locateMismatch(Result.Comparison->first, Result.Comparison->second);
    } else {
      return std::nullopt;
    }
    Result.Differences = {{Index, Record.Output, Record.ShowedValue,
                           MessageDiffers ? std::optional(Record.Caught->Message) : std::nullopt}};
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
  const Observation &Seen;
  const Conditions &Under;
  int LineShift;
};

} // namespace

std::string withoutAns(StringRef Expected) {
  for (size_t At = Expected.rfind("ans"); At != StringRef::npos;
       At = Expected.take_front(At).rfind("ans")) {
    StringRef Before = Expected.take_front(At);
    StringRef After = Expected.drop_front(At + 3).ltrim(" \t");
    if ((Before.rtrim(" \t").empty() || Before.rtrim(" \t").ends_with("\n")) &&
        After.consume_front("="))
      return (Before + After.ltrim()).str();
  }
  return Expected.str();
}

bool meetsExpectation(const Step &Subject, StringRef Actual, bool ShowedValue) {
  std::string Expected = textOf(Subject.Output);
  return Subject.Stated == Notation::Unstated ||
         matchers::matches(Expected, Actual, Subject.Comparison) ||
         (ShowedValue && StringRef(Expected).contains("ans") &&
          matchers::matches(withoutAns(Expected), Actual, Subject.Comparison));
}

Verdict explainMismatch(const Example &Subject, size_t Index, StringRef Actual, bool ShowedValue) {
  const Step &Claim = Subject.Steps[Index];
  std::string Written = textOf(Claim.Output);
  std::string Expected = ShowedValue ? withoutAns(Written) : Written;
  matchers::Mismatch Parting = matchers::locateMismatch(Expected, Actual, Claim.Comparison);
  Location Where = placeOfStep(Subject, static_cast<int>(Index));
  if (!Claim.Output.empty()) {
    size_t Offset = std::min(Parting.Expected + Written.size() - Expected.size(),
                             StringRef(Written).rtrim().size());
    StringRef Before = StringRef(Written).take_front(Offset);
    const Line &Holder = Claim.Output[Before.count('\n')];
    Where = placeOf(Subject, Holder.from(Offset - (Before.rfind('\n') + 1)));
  }
  Verdict Result = Verdict::failure(
      Reason::Output, Where, Claim.Output.empty() ? "unexpected output" : "the output differs");
  Result.Comparison = {Expected, Actual.str()};
  Result.Parting = Parting;
  Result.Hint = hintFor(Claim, Expected, Actual);
  Result.Differences = {{Index, Actual.str(), ShowedValue, std::nullopt}};
  return Result;
}

Verdict judge(const Example &Subject, const Observation &Seen, const Conditions &Under,
              int LineShift) {
  return Judge(Subject, Seen, Under, LineShift).decide();
}

} // namespace docproof

#include "lib/run/Mismatch.h"

namespace docproof {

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

static std::string hintFor(const Step &Subject, StringRef Expected, StringRef Actual) {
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

/// \p Claim is the step with this index, or a part of it.
static Verdict explainMismatch(const Example &Subject, size_t Index, const Step &Claim,
                               StringRef Actual, bool ShowedValue) {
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
  return Result;
}

Verdict explainMismatch(const Example &Subject, size_t Index, StringRef Actual, bool ShowedValue) {
  Verdict Result = explainMismatch(Subject, Index, Subject.Steps[Index], Actual, ShowedValue);
  Result.Differences = {{Index, 0, Actual.str(), ShowedValue}};
  return Result;
}

static std::string unmarkedOutput(const Observation::StepRecord &Record) {
  std::string Rest;
  size_t Taken = 0;
  for (auto [Begin, End] : Record.MarkedParts) {
    Rest.append(Record.Output, Taken, Begin - Taken);
    Taken = End;
  }
  return Rest + Record.Output.substr(Taken);
}

/// What the claim with this number speaks of, unless it holds.
static std::optional<Observation::Printed> findUnmet(const Step &Whole, size_t Number,
                                                     const Step &Claim,
                                                     const Observation::StepRecord &Record,
                                                     const Observation &Seen) {
  auto UnlessMet = [&](const Observation::Printed &Actual) {
    return meetsExpectation(Claim, Actual.Output, Actual.ShowedValue) ? std::nullopt
                                                                      : std::optional(Actual);
  };
  if (Number < Whole.Marks.size()) {
    auto Found = Seen.Marks.find(Whole.Marks[Number].Id);
    return UnlessMet(Found == Seen.Marks.end() ? Observation::Printed() : Found->second);
  }
  // The rest may repeat what the markers state, or leave it out.
  std::optional<Observation::Printed> Unmet = UnlessMet(Record);
  return Unmet && !Record.MarkedParts.empty()
             ? UnlessMet({unmarkedOutput(Record), Record.ShowedValue})
             : Unmet;
}

std::optional<Verdict> findMismatch(const Example &Subject, size_t Index, const Observation &Seen) {
  const Step &Whole = Subject.Steps[Index];
  const Observation::StepRecord &Record = Seen.step(static_cast<int>(Index));
  std::optional<Verdict> First;
  std::vector<Step> Claims = claimsOf(Whole);
  for (auto [Number, Claim] : llvm::enumerate(Claims)) {
    std::optional<Observation::Printed> Actual = findUnmet(Whole, Number, Claim, Record, Seen);
    if (!Actual)
      continue;
    if (!First)
      First = explainMismatch(Subject, Index, Claim, Actual->Output, Actual->ShowedValue);
    First->Differences.push_back({Index, Number, Actual->Output, Actual->ShowedValue});
  }
  return First;
}

} // namespace docproof

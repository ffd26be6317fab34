#include "lib/run/Mismatch.h"
#include "lib/model/Markers.h"
#include "lib/platform/Messages.h"

#include <re2/re2.h>

namespace docproof {

Location placeOf(const Example &Subject, const Line &Text) {
  return {Subject.codeFile(), Text.Number, Text.unindented().Column};
}

Location placeOfStep(const Example &Subject, int Index) {
  if (Index >= 0 && static_cast<size_t>(Index) < Subject.Steps.size())
    for (const Line &Row : Subject.Steps[Index].Code)
      if (!Row.isBlank())
        return placeOf(Subject, Row);
  return Subject.Where;
}

static std::string hintFor(const Step &Subject, StringRef Expected, StringRef Actual) {
  StringRef LastLine =
      Subject.Code.empty() ? "" : StringRef(Subject.Code.back().Text).split("//").first.trim();
  StringRef Got = Actual.trim();
  if (Subject.HidesValue && Got.empty())
    return "the ';' hides the value; remove it to print the value";
  if (Expected.contains("...") &&
      matchers::matches(llvm::join(llvm::split(Expected, "..."), matchers::Wildcard), Actual))
    return "the wildcard is '***', not '...'";
  if (Subject.ShowsValue && Expected.ltrim().starts_with("... "))
    return "a step goes on after '.. ', with two dots";
  if (!Subject.CutOff.empty() &&
      matchers::matches(Expected.str() + Subject.CutOff + " ***", Actual))
    return "the blank line ends the expectation; remove it, or put the example in a block";
  if (Subject.Stated == Notation::Bare && !Got.empty() &&
      matchers::matches(Got.str() + " ***", Expected) &&
      Expected.trim().count('\n') > Got.count('\n'))
    return "the expectation runs to a blank line; put one before the prose";
  if (matchers::matches(Expected, Actual) && !Subject.Comparison.Exact)
    return "inside a string or a character, spaces count";
  if (Got.size() >= 2 && Got.front() == '"' &&
      matchers::matches(Expected, Got.drop_front().drop_back()))
    return "a string's value is printed in quotes";
  if (Expected.trim().empty() && Subject.ShowsValue && Subject.Stated != Notation::Comment &&
      !LastLine.ends_with(";") && !LastLine.ends_with("}"))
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

bool meetsExpectation(const Step &Subject, const Printed &Actual) {
  std::string Expected = textOf(Subject.Output);
  auto Matches = [&](const std::string &Wanted, const std::string &Output) {
    return matchers::matches(Wanted, Output, Subject.Comparison, Actual.Roles);
  };
  if (Subject.Stated == Notation::Unstated || Matches(Expected, Actual.Output) ||
      (Actual.showedValue() && Expected.contains("ans") &&
       Matches(withoutAns(Expected), Actual.Output)))
    return true;
  if (StringRef Quoted = StringRef(Expected).trim().rtrim('.');
      Subject.MayBeQuoted && Quoted.size() > 1 && StringRef("\"'`").contains(Quoted.front()) &&
      Quoted.back() == Quoted.front() &&
      Matches(llvm::join(llvm::split(Quoted.drop_front().drop_back(), "\\n"), "\n"), Actual.Output))
    return true;
  return Subject.End.Kind == EndingKind::Aborts &&
         Matches(Expected, withoutAssertionMessage(Actual.Output));
}

/// \p Claim is the step with this index, or a part of it.
static Verdict explainMismatch(const Example &Subject, size_t Index, const Step &Claim,
                               const Printed &Got) {
  StringRef Actual = Got.Output;
  std::string Written = textOf(Claim.Output);
  std::string Expected = Got.showedValue() ? withoutAns(Written) : Written;
  matchers::Mismatch Parting =
      matchers::locateMismatch(Expected, Actual, Claim.Comparison, Got.Roles);
  Location Where = placeOfStep(Subject, static_cast<int>(Index));
  if (!Claim.Output.empty()) {
    size_t Offset = std::min(Parting.Expected + Written.size() - Expected.size(),
                             StringRef(Written).rtrim().size());
    StringRef Before = StringRef(Written).take_front(Offset);
    const Line &Holder = Claim.Output[Before.count('\n')];
    Where = placeOf(Subject, Holder.from(Offset - (Before.rfind('\n') + 1)));
    if (!Claim.OutputFile.empty())
      Where.File = Claim.OutputFile;
  }
  Verdict Result = Verdict::failure(
      Reason::Output, Where, Claim.Output.empty() ? "unexpected output" : "the output differs");
  Result.Comparison = {Expected, Actual.str()};
  Result.Parting = Parting;
  Result.Hint = hintFor(Claim, Expected, Actual);
  return Result;
}

Verdict explainMismatch(const Example &Subject, size_t Index, const Printed &Actual) {
  Verdict Result = explainMismatch(Subject, Index, Subject.Steps[Index], Actual);
  Result.Differences = {{Index, 0, Actual}};
  return Result;
}

/// Whether \p Claim, a part of \p Whole, comes after a word such as `prints` and not after a sign.
static bool statesOnlyOutput(const Step &Whole, const Step &Claim) {
  if (!Whole.MayBeQuoted || Claim.Output.empty())
    return false;
  const Line &First = Claim.Output.front();
  for (const Line &Row : llvm::reverse(Whole.Code)) {
    StringRef Before = Row.Number < First.Number ? StringRef(Row.Text)
                       : Row.Number == First.Number
                           ? StringRef(Row.Text).take_front(First.Column - Row.Column)
                           : "";
    if (Before = Before.rtrim(" \t/:"); !Before.empty())
      return endsInWordForOutput(Before);
  }
  return false;
}

/// What the claim with this number speaks of, unless it holds.
static std::optional<Printed> findUnmet(const Step &Whole, size_t Number, const Step &Claim,
                                        const Observation::StepRecord &Record,
                                        const Observation &Observed) {
  auto UnlessMet = [&](const Printed &Actual) {
    return meetsExpectation(Claim, Actual) ? std::nullopt : std::optional(Actual);
  };
  auto OutputOr = [&](const Printed &Output, const Printed &Value) {
    return Output.Output.empty() && !statesOnlyOutput(Whole, Claim) ? Value : Output;
  };
  if (Number < Whole.MarkedStatements.size()) {
    auto Find = [&](const std::map<int, Printed> &All) {
      return All.contains(Whole.MarkedStatements[Number].Id)
                 ? All.at(Whole.MarkedStatements[Number].Id)
                 : Printed();
    };
    // An `Output:` may repeat what the markers state, or leave it out.
    if (Whole.MarkedStatements[Number].IsCheckpoint && !UnlessMet(Find(Observed.Stretches)))
      return std::nullopt;
    return UnlessMet(OutputOr(Find(Observed.MarkedOutputs), Find(Observed.Asides)));
  }
  if (Record.HasMarkedOutput &&
      std::ranges::any_of(Whole.MarkedStatements, &MarkedStatement::IsCheckpoint))
    return UnlessMet({StringRef(Record.Output).substr(Record.Checkpointed).str()})
               ? UnlessMet(Record.Unmarked)
               : std::nullopt;
  std::optional<Printed> Unmet = UnlessMet(OutputOr(Record, Record.Aside));
  return Unmet && Record.HasMarkedOutput ? UnlessMet(Record.Unmarked) : Unmet;
}

/// A block's variables are destroyed after its last step. Output that is stated after all its code,
/// and not by a marker, may show that.
static bool statesWholeEnd(const Example &Subject, const Step &Part) {
  if (!Subject.IsPlain || &Part != &Subject.Steps.back() || Part.Output.empty() ||
      Part.ShowsValue || Part.MayBeQuoted)
    return false;
  return Part.Stated == Notation::InBlock || llvm::none_of(Part.Code, [&](const Line &Row) {
           return Row.Number > Part.Output.back().Number && !Row.isBlank() &&
                  !startsWithOneOf(Row.trimmed(), {"//", "*/"});
         });
}

std::optional<Verdict> findMismatch(const Example &Subject, size_t Index,
                                    const Observation &Observed) {
  const Step &Whole = Subject.Steps[Index];
  const Observation::StepRecord &Record = Observed.step(static_cast<int>(Index));
  std::optional<Verdict> First;
  std::vector<Step> Claims = claimsOf(Whole);
  for (auto [Number, Claim] : llvm::enumerate(Claims)) {
    std::optional<Printed> Actual = findUnmet(Whole, Number, Claim, Record, Observed);
    bool IsEnd = Number + 1 == Claims.size() && statesWholeEnd(Subject, Whole);
    if (!Actual ||
        (IsEnd && meetsExpectation(Claim, {Actual->Output + Observed.Afterwards, Actual->Roles})))
      continue;
    if (!First)
      First = explainMismatch(Subject, Index, Claim, *Actual);
    First->Differences.push_back({Index, Number, *Actual});
  }
  return First;
}

} // namespace docproof

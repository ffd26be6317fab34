#include "lib/run/Mismatch.h"

#include "lib/platform/Messages.h"
#include "lib/run/MeantOutput.h"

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
      Subject.Wording.MayBeQuoted && Quoted.size() > 1 &&
      StringRef("\"'`").contains(Quoted.front()) && Quoted.back() == Quoted.front() &&
      Matches(llvm::join(llvm::split(Quoted.drop_front().drop_back(), "\\n"), "\n"), Actual.Output))
    return true;
  if (StringRef Value = StringRef(Actual.Output).rtrim();
      Subject.Wording.MayBeQuoted && Value.size() > 1 && Actual.showedValue() &&
      StringRef("\"'").contains(Value.front()) && Value.back() == Value.front() &&
      Matches(Value.front() + StringRef(Expected).trim().str() + Value.back(), Actual.Output))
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

/// How many words must change to make one text the other, and how many of those are added or removed.
static std::pair<size_t, size_t> countDifferingWords(StringRef Expected, StringRef Actual) {
  std::array<llvm::SmallVector<StringRef>, 2> Words;
  for (auto [Text, Own] : llvm::zip(std::array{Expected, Actual}, Words)) {
    llvm::SplitString(Text, Own);
    llvm::sort(Own);
  }
  std::vector<StringRef> Common;
  std::ranges::set_intersection(Words[0], Words[1], std::back_inserter(Common));
  size_t Most = std::max(Words[0].size(), Words[1].size());
  return {Most - Common.size(), Most - std::min(Words[0].size(), Words[1].size())};
}

std::optional<Verdict> findMismatch(const Example &Subject, size_t Index,
                                    const Observation &Observed) {
  std::optional<Verdict> First;
  std::vector<Step> Claims = claimsOf(Subject.Steps[Index]);
  for (auto [Number, Claim] : llvm::enumerate(Claims)) {
    if (Claim.Stated == Notation::Unstated)
      continue;
    std::vector<Printed> Meanings = outputsMeantBy({Subject, Index, Number, Claim}, Observed);
    if (llvm::any_of(Meanings, std::bind_front(meetsExpectation, std::cref(Claim))))
      continue;
    const Printed &Nearest = *std::ranges::min_element(Meanings, {}, [&](const Printed &Meaning) {
      return countDifferingWords(textOf(Claim.Output), Meaning.Output);
    });
    if (!First)
      First = explainMismatch(Subject, Index, Claim, Nearest);
    First->Differences.push_back({Index, Number, Nearest});
  }
  return First;
}

} // namespace docproof

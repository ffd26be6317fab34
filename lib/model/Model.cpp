#include "lib/model/Result.h"
#include "lib/support/Digest.h"

namespace docproof {

Lines dedented(ArrayRef<Line> All, size_t Most) {
  for (const Line &Row : All)
    if (!Row.isBlank())
      Most = std::min(Most, Row.indent());
  Lines Result;
  for (const Line &Row : All)
    Result.push_back(Row.from(Most));
  return Result;
}

std::vector<Step> claimsOf(const Step &Whole) {
  std::vector<Step> Claims;
  Step Rest = Whole;
  for (const MarkedStatement &Marked : Whole.MarkedStatements) {
    auto Begin = std::ranges::lower_bound(Rest.Output, Marked.StatedFrom, {}, &Line::Number);
    auto End = std::ranges::upper_bound(Rest.Output, Marked.StatedTo, {}, &Line::Number);
    Claims.push_back({.Output = {Begin, End},
                      .Stated = Whole.Stated,
                      .Comparison = Whole.Comparison,
                      .Wording = Marked.Wording});
    Rest.Output.erase(Begin, End);
    if (Rest.Output.empty())
      Rest.Stated = Notation::Unstated;
  }
  // A comment that states only an ending leaves the output to the summary.
  if (!Whole.Summaries.empty() && Rest.Output.empty() && !Rest.CoversEarlierSteps)
    Rest.Stated = Notation::Unstated;
  Rest.Summaries.clear();
  Claims.push_back(std::move(Rest));
  for (const Step &Summary : Whole.Summaries) {
    Step &Claim = Claims.emplace_back(Summary);
    std::tie(Claim.Code, Claim.Comparison, Claim.End.Kind) =
        std::tie(Whole.Code, Whole.Comparison, Whole.End.Kind);
  }
  return Claims;
}

std::string codeOf(const Example &Subject) {
  std::string Code;
  for (const auto &Setup : Subject.Setup)
    Code += textOf(Setup->Code);
  for (const Step &Part : Subject.Steps)
    Code += textOf(Part.Code);
  return Code;
}

std::string fingerprint(const Example &Subject) {
  std::string Text;
  for (const Step &Current : Subject.Steps) {
    Lines Output = Current.Output;
    for (const Step &Summary : Current.Summaries)
      llvm::append_range(Output, Summary.Output);
    for (const Lines *Part : {Current.Unfilled.empty() ? &Current.Code : &Current.Unfilled,
                              &std::as_const(Output), &Current.End.Written}) {
      for (const Line &Written : *Part)
        if (!Written.isBlank())
          Text.append(Written.trimmed()).push_back('\n');
      Text.push_back('\0');
    }
  }
  return digestOf(Text).substr(0, 16);
}

Result::Result(Example Checked, Verdict Given)
    : Subject(std::move(Checked)), Outcome(std::move(Given)) {
  if (!Outcome.Where.File.empty() && Outcome.Where.File != Subject.Where.File)
    Outcome.Notes.insert(Outcome.Notes.begin(),
                         {std::exchange(Outcome.Where, Subject.Where), "it is written here"});
}

StringRef nameOf(Status Value) {
  static constexpr std::array Names{"passed", "failed", "skipped", "known", "listed"};
  return Names[static_cast<size_t>(Value)];
}

StringRef nameOf(Reason Value) {
  static constexpr std::array Names{"",          "output",    "compile",  "link",     "exception",
                                    "assertion", "crash",     "exit",     "timeout",  "limit",
                                    "syntax",    "runner",    "property", "budget",   "fragment",
                                    "synopsis",  "directive", "inactive", "fail-fast"};
  return Names[static_cast<size_t>(Value)];
}

bool KnownFailure::excuses(const Verdict &Failure) const {
  if (Why == nameOf(Failure.Why) && llvm::any_of(particularsOf(Failure), [&](StringRef Word) {
        return !llvm::is_contained(Particulars, Word);
      }))
    return false;
  // After wrong output the later steps still ran, so they are known to have passed.
  auto IsNew = [&](unsigned Step) {
    return Why == nameOf(Reason::Output) ? !llvm::is_contained(FailedSteps, Step)
                                         : Step < FailedSteps.front();
  };
  if (!FailedSteps.empty() && llvm::any_of(Failure.FailedSteps, IsNew))
    return false;
  // It may get further than it did.
  return Why.empty() || Why == nameOf(Failure.Why) ||
         (Why == nameOf(Reason::Compile) && Failure.Why == Reason::Fragment) ||
         (isOneOf(Why, {"crash", "timeout", "limit", "exception"}) &&
          Failure.Why == Reason::Output);
}

} // namespace docproof

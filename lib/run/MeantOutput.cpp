#include "lib/run/MeantOutput.h"

namespace docproof {
namespace {

/// What was printed over some stretch of an example.
struct Stretch {
  Printed All;
  /// Without what other claims cover.
  Printed Unclaimed;

  void append(const Stretch &Later) {
    if (All.Output.empty()) {
      *this = Later;
      return;
    }
    All.Output += Later.All.Output;
    Unclaimed.Output += Later.Unclaimed.Output;
  }
};

/// How far back a claim reaches.
enum class Reach : uint8_t { LastOutputComment, StartOfBlock, LastOutputBlock };

bool hasCheckpoint(ArrayRef<MarkedStatement> Marks) {
  return std::ranges::any_of(Marks, &MarkedStatement::IsCheckpoint);
}

/// \p IsClaimed if the step's own comment covers what its marks do not.
Stretch endOfStep(Observation::StepRecord Record, Reach How, bool IsClaimed) {
  Record.Output.resize(std::min(Record.Output.size(), Record.ValueAt));
  Printed All = Record;
  if (How == Reach::LastOutputComment && Record.Checkpointed > 0)
    All = {StringRef(Record.Output).substr(Record.Checkpointed).str()};
  return {All, IsClaimed ? Printed() : Record.HasMarkedOutput ? Record.Unmarked : Record};
}

bool statesOwnOutput(const Step &Part) {
  return claimsOf(Part)[Part.MarkedStatements.size()].Stated != Notation::Unstated;
}

/// What the steps before the one at \p Index printed.
Stretch beforeStep(ArrayRef<Step> Steps, size_t Index, const Observation &Observed, Reach How) {
  std::vector<Stretch> LatestFirst;
  while (Index > 0 && (!Steps[Index].OpensScope || How == Reach::LastOutputBlock)) {
    const Step &Part = Steps[--Index];
    const Step &LastClaim = Part.Summaries.empty() ? Part : Part.Summaries.back();
    if (How == Reach::LastOutputComment ? LastClaim.CoversEarlierSteps
                                        : LastClaim.Stated == Notation::InBlock)
      break;
    LatestFirst.push_back(
        endOfStep(Observed.step(static_cast<int>(Index)), How, statesOwnOutput(Part)));
    if (How == Reach::LastOutputComment && hasCheckpoint(Part.MarkedStatements))
      break;
  }
  Stretch Joined;
  for (const Stretch &Next : llvm::reverse(LatestFirst))
    Joined.append(Next);
  return Joined;
}

/// A block's variables are destroyed after its last step. Output that is stated after all its code,
/// and not by a marker, may show that.
bool statesWholeEnd(const Example &Subject, const Step &Part, const Step &Claim) {
  if (!Subject.IsPlain || &Part != &Subject.Steps.back() || Claim.Output.empty())
    return false;
  return Claim.Stated == Notation::InBlock || llvm::none_of(Part.Code, [&](const Line &Row) {
           return Row.Number > Claim.Output.back().Number && !Row.isBlank() &&
                  !startsWithOneOf(Row.trimmed(), {"//", "*/"});
         });
}

Printed lookUp(const std::map<int, Printed> &ByMark, const MarkedStatement &Marked) {
  auto Found = ByMark.find(Marked.Id);
  return Found == ByMark.end() ? Printed() : Found->second;
}

/// What an `Output:` or an output block may speak of.
std::vector<Stretch> stretchesMeantBy(const ClaimPlace &Where, const Observation &Observed) {
  const auto &[Subject, StepIndex, Number, Claim] = Where;
  const Step &Whole = Subject.Steps[StepIndex];
  const Observation::StepRecord &Record = Observed.step(static_cast<int>(StepIndex));
  ArrayRef<MarkedStatement> Marks = Whole.MarkedStatements;
  auto StartingAt = [&](Reach How, const Stretch &Own) {
    Stretch Joined = How == Reach::LastOutputComment && hasCheckpoint(Marks.take_front(Number))
                         ? Stretch()
                         : beforeStep(Subject.Steps, StepIndex, Observed, How);
    Joined.append(Own);
    return Joined;
  };
  if (Number < Marks.size()) {
    const MarkedStatement &Checkpoint = Marks[Number];
    std::vector Meant{
        StartingAt(Reach::LastOutputComment, {lookUp(Observed.Stretches, Checkpoint),
                                              lookUp(Observed.MarkedOutputs, Checkpoint)})};
    if (Checkpoint.MayLookAhead && Observed.Stretches.contains(Checkpoint.Id))
      Meant.emplace_back(Stretch(Meant.front()))
          .append(endOfStep(Record, Reach::LastOutputComment, false));
    return Meant;
  }
  std::vector<Stretch> Meant;
  for (Reach How : Claim.Stated == Notation::InBlock
                       ? std::vector{Reach::StartOfBlock, Reach::LastOutputBlock}
                       : std::vector{Reach::LastOutputComment})
    Meant.push_back(
        StartingAt(How, endOfStep(Record, How, Number > Marks.size() && statesOwnOutput(Whole))));
  for (Stretch Longer : statesWholeEnd(Subject, Whole, Claim) ? Meant : std::vector<Stretch>()) {
    Longer.append({{Observed.Afterwards}, {Observed.Afterwards}});
    Meant.push_back(std::move(Longer));
  }
  return Meant;
}

} // namespace

std::vector<Printed> outputsMeantBy(const ClaimPlace &Where, const Observation &Observed) {
  const Observation::StepRecord &Record = Observed.step(static_cast<int>(Where.StepIndex));
  ArrayRef<MarkedStatement> Marks = Where.Subject.Steps[Where.StepIndex].MarkedStatements;
  const MarkedStatement *Marked = Where.Number < Marks.size() ? &Marks[Where.Number] : nullptr;
  auto OutputOr = [&](const Printed &Output, const Printed &Value) {
    return Output.Output.empty() && !Where.Claim.Wording.IsOnlyOutput ? Value : Output;
  };
  if (Marked && !Marked->IsCheckpoint)
    return {OutputOr(lookUp(Observed.MarkedOutputs, *Marked), lookUp(Observed.Asides, *Marked))};
  if (!Marked && !Where.Claim.CoversEarlierSteps) {
    Printed All = OutputOr(Record, Record.Aside);
    return Record.HasMarkedOutput ? std::vector{Record.Unmarked, All} : std::vector{All};
  }
  std::vector<Printed> Meanings;
  for (const Stretch &Meant : stretchesMeantBy(Where, Observed))
    Meanings.insert(Meanings.end(), {Meant.All, Meant.Unclaimed});
  // If other claims cover it all, that is hardly what is meant.
  std::ranges::stable_partition(Meanings, [](const Printed &Next) { return !Next.Output.empty(); });
  return Meanings;
}

} // namespace docproof

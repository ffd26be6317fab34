#include "lib/run/MeantOutput.h"

#include "lib/model/Markers.h"

namespace docproof {
namespace {

/// What was printed over some stretch of a block.
struct Stretch {
  Printed All;
  /// Without what other claims cover.
  Printed Unclaimed;

  void prepend(const Stretch &Earlier) {
    if (!Earlier.All.Output.empty())
      *this = {{Earlier.All.Output + All.Output}, {Earlier.Unclaimed.Output + Unclaimed.Output}};
  }
};

/// From the step's last checkpoint on, unless \p IsWhole.
Stretch endOfStep(const Observation::StepRecord &Record, bool IsWhole) {
  Printed All = Record;
  if (!IsWhole && Record.Checkpointed > 0)
    All = {StringRef(Record.Output).substr(Record.Checkpointed).str()};
  return {All, Record.HasMarkedOutput ? Record.Unmarked : Record};
}

bool hasCheckpoint(ArrayRef<MarkedStatement> Marks) {
  return std::ranges::any_of(Marks, &MarkedStatement::IsCheckpoint);
}

/// What the block's steps before the one at \p Index printed: since the last `Output:`, unless
/// \p IsWhole.
Stretch beforeStep(ArrayRef<Step> Steps, size_t Index, const Observation &Observed, bool IsWhole) {
  std::vector<Stretch> LatestFirst;
  while (Index > 0 && !Steps[Index].OpensScope) {
    const Step &Part = Steps[--Index];
    if (!IsWhole && Part.CoversEarlierSteps)
      break;
    Observation::StepRecord Record = Observed.step(static_cast<int>(Index));
    Record.Output.resize(std::min(Record.Output.size(), Record.ValueAt));
    LatestFirst.push_back(endOfStep(Record, IsWhole));
    if (claimsOf(Part).back().Stated != Notation::Unstated)
      LatestFirst.back().Unclaimed = {};
    if (!IsWhole && hasCheckpoint(Part.MarkedStatements))
      break;
  }
  Stretch Joined;
  for (const Stretch &Next : llvm::reverse(LatestFirst)) {
    Joined.All.Output += Next.All.Output;
    Joined.Unclaimed.Output += Next.Unclaimed.Output;
  }
  return Joined;
}

/// Whether \p Claim, a part of \p Whole, comes after a word such as `prints` and not after a sign.
bool statesOnlyOutput(const Step &Whole, const Step &Claim) {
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

/// A block's variables are destroyed after its last step. Output that is stated after all its code,
/// and not by a marker, may show that.
bool statesWholeEnd(const Example &Subject, const Step &Part) {
  if (!Subject.IsPlain || &Part != &Subject.Steps.back() || Part.Output.empty() ||
      !Part.CoversEarlierSteps)
    return false;
  return Part.Stated == Notation::InBlock || llvm::none_of(Part.Code, [&](const Line &Row) {
           return Row.Number > Part.Output.back().Number && !Row.isBlank() &&
                  !startsWithOneOf(Row.trimmed(), {"//", "*/"});
         });
}

Printed lookUp(const std::map<int, Printed> &ByMark, const MarkedStatement &Marked) {
  auto Found = ByMark.find(Marked.Id);
  return Found == ByMark.end() ? Printed() : Found->second;
}

} // namespace

std::vector<Printed> outputsMeantBy(const ClaimPlace &Where, const Observation &Observed) {
  const auto &[Subject, StepIndex, Number, Claim] = Where;
  const Step &Whole = Subject.Steps[StepIndex];
  const Observation::StepRecord &Record = Observed.step(static_cast<int>(StepIndex));
  ArrayRef<MarkedStatement> Marks = Whole.MarkedStatements;
  const MarkedStatement *Marked = Number < Marks.size() ? &Marks[Number] : nullptr;
  auto OutputOr = [&](const Printed &Output, const Printed &Value) {
    return Output.Output.empty() && !statesOnlyOutput(Whole, Claim) ? Value : Output;
  };
  if (Marked && !Marked->IsCheckpoint)
    return {OutputOr(lookUp(Observed.MarkedOutputs, *Marked), lookUp(Observed.Asides, *Marked))};
  if (!Marked && !Whole.CoversEarlierSteps) {
    Printed All = OutputOr(Record, Record.Aside);
    return Record.HasMarkedOutput ? std::vector{Record.Unmarked, All} : std::vector{All};
  }

  bool IsBlock = !Marked && Whole.Stated == Notation::InBlock;
  Stretch Meant =
      Marked ? Stretch{lookUp(Observed.Stretches, *Marked), lookUp(Observed.MarkedOutputs, *Marked)}
             : endOfStep(Record, IsBlock);
  if (IsBlock || !hasCheckpoint(Marks.take_front(Number)))
    Meant.prepend(beforeStep(Subject.Steps, StepIndex, Observed, IsBlock));
  // The last `Output:` may stand above the code that prints.
  if (Marked && Meant.Unclaimed.Output.empty() && !Whole.CoversEarlierSteps &&
      !hasCheckpoint(Marks.drop_front(Number + 1))) {
    Stretch Rest = endOfStep(Record, /*IsWhole=*/false);
    Meant = Meant.All.Output.empty() ? Rest : Stretch{Meant.All, Rest.Unclaimed};
  }
  std::vector Meanings{Meant.Unclaimed, Meant.All};
  if (IsBlock || Meant.Unclaimed.Output.empty())
    std::swap(Meanings[0], Meanings[1]);
  if (!Marked && statesWholeEnd(Subject, Whole))
    for (const Printed &Shorter : {Meant.Unclaimed, Meant.All})
      Meanings.push_back({Shorter.Output + Observed.Afterwards, Shorter.Roles});
  return Meanings;
}

} // namespace docproof

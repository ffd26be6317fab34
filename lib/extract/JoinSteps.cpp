#include "lib/extract/JoinSteps.h"

#include "lib/extract/Transcript.h"

namespace docproof {

/// In a block that starts inside a function, a marker's statement seems to be a step. Once the steps are
/// joined, nothing would tell its output from the rest. Returns the lines that state it.
static Lines takeStepsMarker(Step &Part) {
  Step Own = claimsOf(Part)[Part.MarkedStatements.size()];
  readEnding(Own);
  if (Own.Stated != Notation::Comment || Own.CoversEarlierSteps ||
      Own.End.Kind != EndingKind::Normal)
    return {};
  std::erase_if(Part.Output, [&](const Line &Row) {
    return std::ranges::contains(Own.Output, Row.Number, &Line::Number);
  });
  if (Part.Output.empty())
    Part.Stated = Notation::Unstated;
  return Own.Output;
}

static void append(Step Part, Step &Whole) {
  llvm::append_range(Whole.Code, Part.Code);
  llvm::append_range(Whole.MarkedStatements, Part.MarkedStatements);
  llvm::append_range(Whole.AssertedLines, Part.AssertedLines);
  llvm::append_range(Whole.Summaries, std::exchange(Part.Summaries, {}));
  if (Part.Stated == Notation::Unstated)
    return;
  Part.Comparison.Exact |= Whole.Comparison.Exact;
  Whole.Comparison = Part.Comparison;
  if (Whole.Stated == Notation::Comment && Part.Stated == Notation::InBlock) {
    Whole.Summaries.push_back(std::move(Part));
    return;
  }
  llvm::append_range(Whole.Output, Part.Output);
  Whole.CoversEarlierSteps |= Part.CoversEarlierSteps;
  std::tie(Whole.Stated, Whole.Anchor, Whole.OutputFile) =
      std::tie(Part.Stated, Part.Anchor, Part.OutputFile);
}

std::vector<Remark> joinSteps(Example &Program) {
  std::vector<Remark> Unchecked;
  if (Program.Steps.size() == 1)
    return Unchecked;
  Step &Whole = Program.Steps.front();
  for (Step &Part : Program.Steps) {
    if (Lines Stated = takeStepsMarker(Part); !Stated.empty() && !Program.Asks.Skip)
      Unchecked.push_back(
          {{Program.codeFile(), Stated.front().Number, Stated.front().Column},
           "this marker cannot be checked, as its function starts in another block"});
    if (&Part == &Whole)
      continue;
    if (Whole.Stated != Notation::Unstated && Part.Stated != Notation::Unstated &&
        Whole.Comparison != Part.Comparison && !Program.Malformed)
      Program.Malformed =
          Remark{Program.Where, "the blocks of a program that state output must all "
                                "have the same 'exact', 'tolerance' and 'unordered'"};
    append(Part, Whole);
  }
  Program.Steps.resize(1);
  return Unchecked;
}

} // namespace docproof

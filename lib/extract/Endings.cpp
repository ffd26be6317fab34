#include "lib/extract/Endings.h"

#include "lib/extract/Transcript.h"
#include "lib/syntax/Tokens.h"

namespace docproof {

constexpr size_t MaxSteps = 1000;
constexpr size_t MaxExampleSize = size_t{4} << 20;

static StringRef problemWith(const Step &Subject, bool IsLast, const Example &Whole) {
  using enum EndingKind;
  EndingKind Kind = Subject.End.Kind;
  if ((Kind == Exits || Kind == Aborts) && !IsLast)
    return "only the last step can end the process";
  if (Kind == DoesNotCompile &&
      (!Subject.Output.empty() ||
       (Whole.IsProgram && !Subject.Summaries.empty() && !Subject.Summaries.back().Output.empty())))
    return "a step that does not compile has no output";
  if (Kind == Exits && (Subject.End.Status < 0 || Subject.End.Status > 255))
    return "an exit status is from 0 to 255";
  if (Kind != Normal && !Whole.Runner.empty())
    return "a block that goes to a runner cannot state an ending";
  return {};
}

/// A summary may give the step's ending, or repeat it. Any other ending in it stays text, and fails.
static void takeEnding(Step &Summary, Ending &Into) {
  Step Read = Summary;
  readEnding(Read);
  const Ending &Own = Read.End;
  if (Into.Kind == EndingKind::Normal)
    Into = Own;
  if (std::tie(Own.Kind, Own.Type, Own.Status) == std::tie(Into.Kind, Into.Type, Into.Status) &&
      (!Own.Text || Own.Text == Into.Text))
    Summary.Output = std::move(Read.Output);
}

void settleEndings(Example &Subject) {
  size_t Size = 0;
  int NextId = 0;
  for (Step &Part : Subject.Steps) {
    if (Subject.Runner.empty())
      readEnding(Part);
    bool EndsInSummary = Part.End.Kind == EndingKind::Normal && !Part.Summaries.empty();
    if (!Part.Summaries.empty())
      takeEnding(Part.Summaries.back(), Part.End);
    // What is printed before an ending is the whole step's output.
    std::erase_if(Part.MarkedStatements, [&](const MarkedStatement &Inner) {
      if (Part.End.Written.empty() || Inner.StatedTo < Part.End.Written.front().Number ||
          EndsInSummary)
        return false;
      if (!Inner.IsCheckpoint)
        Part.End.Statement = Inner;
      return true;
    });
    Subject.Asks.CompileOnly |= Subject.IsProgram && Part.End.Kind == EndingKind::DoesNotCompile;
    for (MarkedStatement &Inner : Part.MarkedStatements)
      Inner.Id = NextId++;
    for (const Line &Written : llvm::concat<Line>(Part.Code, Part.Output))
      Size += Written.Text.size();
    StringRef Problem = problemWith(Part, &Part == &Subject.Steps.back(), Subject);
    if (!Problem.empty() && !Subject.Malformed)
      Subject.Malformed = Remark{
          {Subject.codeFile(), Part.End.Written.front().Number, Part.End.Written.front().Column},
          Problem.str()};
  }
  if (!Subject.Runner.empty() && (Subject.Asks.Input || !Subject.Asks.Condition.empty()))
    Subject.Malformed =
        Remark{Subject.Where, "a block that goes to a runner cannot have 'stdin' or 'if'"};
  if (Subject.Steps.size() > MaxSteps || Size > MaxExampleSize)
    Subject.Malformed =
        Remark{Subject.Where, "the example is past the limit of " + counted(MaxSteps, "step") +
                                  " or " + formatSize(MaxExampleSize)};
}

std::vector<Remark> findLooseEndings(const Example &Subject) {
  std::vector<Remark> Loose;
  for (const Step &Part : Subject.Steps) {
    if (!Part.End.Statement || Part.End.Kind == EndingKind::DoesNotCompile)
      continue;
    auto MayLeave = [&, &Marked = *Part.End.Statement](const Line &Row) {
      bool IsMarked = Row.Number >= Marked.FirstToken.Line && Row.Number <= Marked.LastToken.Line;
      return llvm::any_of(lex(Row.Text), [&](const Token &Next) {
        return Next.is("catch") ||
               (IsMarked && Next.isAny({"return", "break", "continue", "goto"}));
      });
    };
    if (const Line &Stated = Part.End.Written.front(); llvm::any_of(Part.Code, MayLeave))
      Loose.push_back({{Subject.codeFile(), Stated.Number, Stated.Column},
                       "the ending is checked, but not that this very statement causes it"});
  }
  return Loose;
}

} // namespace docproof

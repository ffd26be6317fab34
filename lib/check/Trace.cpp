#include "lib/check/Trace.h"

#include "lib/check/Execute.h"
#include "lib/support/Files.h"

#include "llvm/DebugInfo/Symbolize/Symbolize.h"

namespace docproof {

constexpr size_t MostTraced = 10;
constexpr size_t MostFrames = 6;

/// Generated code follows the example's own on its line, so it has columns that the file lacks.
static bool isPastItsLine(const Location &Where) {
  std::string Text = readIfPresent(Where.File);
  StringRef Rest = Text;
  for (unsigned Number = 1; Number < Where.Line && !Rest.empty(); ++Number)
    Rest = Rest.split('\n').second;
  return Where.Column > Rest.split('\n').first.size();
}

/// The frames in the project's code, innermost first. One that calls itself is listed once.
static std::vector<Remark> describeStack(ArrayRef<Frame> Stack, const Case &Crashed,
                                         const BuildServices &Services) {
  const CompilerFacts &Facts = Services.Inputs.factsOf(Crashed.Units.front().Base->Tools.With);
  llvm::symbolize::LLVMSymbolizer Symbols;
  std::vector<Remark> Frames;
  for (const auto &[Module, Address] : Stack) {
    llvm::DIInliningInfo Inlined =
        llvm::expectedToStdOptional(
            Symbols.symbolizeInlinedCode(Module.empty() ? Crashed.Entry->Program->Path : Module,
                                         {Address}))
            .value_or(llvm::DIInliningInfo());
    for (unsigned I = 0; I < Inlined.getNumberOfFrames(); ++I) {
      const llvm::DILineInfo &Info = Inlined.getFrame(I);
      StringRef Name = Info.FunctionName;
      bool IsExample =
          Name.contains(ExamplePrefix) && (Name.contains("_run") || Name.contains("_part"));
      Remark Next{{resolvePath("/", Info.FileName), Info.Line, std::max(Info.Column, 1U)},
                  IsExample ? "in the example" : "in " + inUsersTerms(Name.str())};
      bool IsOwn = Info.Line && isFile(Next.Where.File) && !Facts.isSystemFile(Next.Where.File) &&
                   !isInside(Next.Where.File, Services.Folder.path());
      if (IsOwn && Frames.size() < MostFrames && isPastItsLine(Next.Where)) {
        // Such a frame is kept only if it is all that shows the step.
        IsOwn = !IsExample ||
                (!Crashed.TheExample->IsProgram && llvm::none_of(Frames, [&](const Remark &Note) {
                  return Note.Message == Next.Message;
                }));
        Next.Where.Column = 1;
      }
      if (IsOwn && Frames.size() < MostFrames && llvm::none_of(Frames, [&](const Remark &Note) {
            return Note.Message == Next.Message && Note.Where.Line == Next.Where.Line;
          }))
        Frames.push_back(std::move(Next));
    }
  }
  return Frames;
}

Error traceCrashes(CaseFiles &Files, const BuildServices &Services, Round Check) {
  size_t Count = 0;
  auto WithLines = [&](const Case &Subject) -> std::optional<Example> {
    if (Verdict First = Subject.Entry ? verdictOf(Subject) : Verdict();
        !First.Signal || isExcused(First, Subject.KnownFailures) || ++Count > MostTraced)
      return std::nullopt;
    Example Copy = *Subject.TheExample;
    Copy.Asks.Trace = true;
    return Copy;
  };
  return rerunChanged(Files, Check, WithLines, [&](Document &, Case &Original, const Case &Copy) {
    Verdict First = verdictOf(Original);
    if (Copy.Entry)
      llvm::append_range(First.Notes, describeStack(verdictOf(Copy).Stack, Copy, Services));
    Original.Settled = std::move(First);
  });
}

} // namespace docproof

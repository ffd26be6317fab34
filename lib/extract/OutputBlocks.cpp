#include "lib/extract/OutputBlocks.h"

#include "lib/extract/Transcript.h"
#include "lib/extract/Unseen.h"

namespace docproof {

static bool showsOutput(const Block &Piece, const Config &Settings) {
  return Piece.Kind == BlockKind::Output || StringRef(Piece.Tag).equals_insensitive("output") ||
         isOutputLabel(Piece.Label, Settings.OutputLabels);
}

static bool isForShell(const Block &Piece) {
  return isOneOf(StringRef(Piece.Tag).lower(), {"sh", "bash", "zsh", "shell", "console",
                                                "shell-session", "bat", "cmd", "powershell"});
}

static bool isOutputOf(const Block &Code, const Block &Next, const Config &Settings) {
  bool IsLabelled = isOutputLabel(Next.Label, Settings.OutputLabels);
  // A section called "Output" may just as well show how to print.
  if ((Next.Section != Code.Section || Next.IsLabelHeading) && languageOfTag(Next.Tag) &&
      looksLikeCode(Next.Body))
    return false;
  return Next.IsClosed && (Next.Body.empty() || !isPrompt(Next.Body.front(), Settings.Prompt)) &&
         Next.Kind != BlockKind::Hidden && Next.Kind != BlockKind::Page && Next.Problem.empty() &&
         Next.Obstacle.empty() && !(Next.Included && Next.Included->IsPartial) &&
         Next.Section <= Code.Section + IsLabelled && showsOutput(Next, Settings);
}

const Block *findOutput(ArrayRef<Block> Blocks, const Config &Settings,
                        llvm::function_ref<bool(const Block &)> HasRunner) {
  for (const Block &Next : Blocks.drop_front()) {
    if (isOutputOf(Blocks.front(), Next, Settings))
      return &Next;
    if (!isForShell(Next) || isForShell(Blocks.front()) || HasRunner(Next) ||
        Next.Section != Blocks.front().Section)
      break;
  }
  return nullptr;
}

bool isStrayOutput(ArrayRef<Block> Blocks, const Config &Settings) {
  if (!showsOutput(Blocks.back(), Settings))
    return false;
  bool FollowsCommands = false;
  for (const Block &Earlier : llvm::reverse(Blocks.drop_back())) {
    if (Earlier.Section + Blocks.back().IsLabelHeading < Blocks.back().Section)
      break;
    if (isForShell(Earlier))
      FollowsCommands = true;
    else if (!showsOutput(Earlier, Settings))
      // Code that could not be read has been reported.
      return (Earlier.Tag.empty() || languageOfTag(Earlier.Tag)) && Earlier.IsClosed &&
             Earlier.Problem.empty() && Earlier.Obstacle.empty();
  }
  return !FollowsCommands;
}

bool mayAnswer(ArrayRef<Block> Blocks) {
  return Blocks.back().Directives.empty() && seemsToShowOutput(Blocks.back()) &&
         Blocks.back().Section <= Blocks.front().Section + Blocks.back().IsLabelHeading &&
         llvm::all_of(Blocks.drop_front().drop_back(), isForShell);
}

void stateOutput(Step &Subject, const Block &Code, const Block &Output, StringRef Page) {
  if (Output.File != Code.File)
    Subject.OutputFile = Output.File.empty() ? Page : StringRef(Output.File);
  // Indentation past the opener's is part of the output.
  size_t Margin = SIZE_MAX;
  if (!Output.File.empty())
    Margin = 0;
  else if (Output.Kind != BlockKind::Indented && !Output.Body.empty())
    Margin = Output.Opener.Column - std::min(Output.Opener.Column, Output.Body.front().Column);
  llvm::append_range(Subject.Output, dedented(Output.Body, Margin));
  Subject.Anchor = Output.Opener;
  Subject.Stated = Notation::InBlock;
}

} // namespace docproof

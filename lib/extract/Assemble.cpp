#include "lib/extract/Assemble.h"

#include "lib/extract/Assertions.h"
#include "lib/extract/Endings.h"
#include "lib/extract/Holes.h"
#include "lib/extract/JoinSteps.h"
#include "lib/extract/OutputBlocks.h"
#include "lib/extract/PlainBlock.h"
#include "lib/extract/Transcript.h"
#include "lib/extract/UnreadClaims.h"
#include "lib/extract/Unseen.h"
#include "lib/syntax/Modules.h"

namespace docproof {
namespace {

Directives directivesOf(const Block &From, ArrayRef<Step> Steps) {
  Directives All = parseDirectives(From.Directives);
  for (const Step &Part : Steps)
    llvm::append_range(All, findDirectives(Part.Code));
  return All;
}

/// Output is often fenced as code, for its colours.
bool showsOnlyData(const Block &From) {
  return looksLikeData(From.Body) && !textOf(From.Body).contains("//");
}

/// Why a block of C or C++ cannot be built as an example, or an empty string.
StringRef findObstacle(const Block &From) {
  if (!readModuleLines(textOf(From.Body)).Name.empty())
    return "it is a module unit, which only a build can compile";
  return hasRustdocAttribute(From) ? RustdocAttribute : "";
}

} // namespace

Assembler::Assembler(Document &Into, RunnerLookup FindRunner)
    : Into(Into), Settings(*Into.Settings), FindRunner(std::move(FindRunner)),
      Setup(Settings.Setup) {}

Location Assembler::locate(const Line &Text) const {
  return {Into.Path, Text.Number, Text.unindented().Column};
}

bool Assembler::isPlainCode(const Block &From) const {
  if (!From.Tag.empty())
    return languageOfTag(From.Tag).has_value();
  if (!From.Directives.empty())
    return true;
  return From.Kind == BlockKind::Command ||
         (!isPage(Into.Kind) &&
          (From.Kind == BlockKind::Fenced || (From.Kind == BlockKind::Indented &&
                                              !isOutputLabel(From.Label, Settings.OutputLabels))));
}

/// A file is checked once, however often a page shows it. A reference that is not checked does not count.
bool Assembler::isRepeated(const Block &From, const Block *Output) {
  Directives Given = parseDirectives(From.Directives);
  if (From.File.empty() || hasDirective(Given, "skip"))
    return false;
  std::pair Key(From.File + (languageOfTag(From.Tag) == Language::C ? ":c" : ""),
                Output ? textOf(Output->Body) : "");
  bool IsKnown = Included.contains(Key);
  // With a directive it may not run, or only under other conditions.
  if (!llvm::all_of(Given, [](const Directive &One) { return isOneOf(One.Word, {"name", "run"}); }))
    return false;
  if (Output || policyFor(From, Given, {}) != BlockPolicy::Stated ||
      Settings.Blocks == BlockPolicy::Stated)
    Included.insert(Key);
  return IsKnown && Given.empty();
}

void Assembler::noteUnreadClaims(Draft &Target, ArrayRef<Step> Steps) const {
  for (const Line &Comment : findUnreadClaims(Steps, Settings))
    Target.UnreadClaims.push_back(
        {{Target.Subject.codeFile(), Comment.Number, Comment.Column},
         "this comment seems to state a result, but cannot be checked in this form or place"});
}

void Assembler::add(ArrayRef<Block> Blocks, const std::optional<Attachment> &Comment) {
  Transcript = {};
  Neighbours = std::make_shared<std::vector<Snippet>>();
  // The block that is the output of the latest code.
  const Block *Taken = nullptr;
  // The latest plain block that is checked, and that no output block follows.
  const Block *Unanswered = nullptr;
  for (size_t I = 0; I < Blocks.size(); ++I) {
    const Block &Piece = Blocks[I];
    ArrayRef<Line> Body = fromFirstText(Piece.Body);
    bool MayBeOurs = !isPage(Into.Kind) || Piece.Tag.empty() || languageOfTag(Piece.Tag);
    const Block *Output = findOutput(Blocks.drop_front(I), Settings, [&](const Block &Between) {
      return !FindRunner(Between.Tag).empty();
    });
    if (&Piece == Taken)
      continue;
    // A directive such as `exact` may stand before either block.
    auto WithDirectivesOfOutput = [&] {
      Block Both = Piece;
      llvm::append_range(Both.Directives, Output ? Output->Directives : Lines());
      return Both;
    };
    if (!Piece.IsClosed) {
      reportUnclosed(Piece, Comment);
    } else if (!Piece.Problem.empty() || !Piece.Obstacle.empty()) {
      reportUnread(Piece, Comment);
    } else if (Piece.Kind == BlockKind::Page) {
      reportPage(Piece);
    } else if (Body.empty()) {
      continue;
    } else if (Piece.Kind == BlockKind::Hidden) {
      addSetup(Piece, readPlainBlock(Body, {}));
    } else if (MayBeOurs && Piece.File.empty() && findFirstPrompt(Body, Settings.Prompt)) {
      addTranscript(WithDirectivesOfOutput(), Taken = Output, Comment);
    } else if (std::string Runner = FindRunner(Piece.Tag); !Runner.empty()) {
      addForRunner(WithDirectivesOfOutput(), Taken = Output, std::move(Runner));
    } else if (Unanswered && (!isPlainCode(Piece) || showsOnlyData(Piece)) &&
               mayAnswer({Unanswered, &Piece + 1})) {
      Into.Unchecked.push_back(
          {locate(Piece.Opener),
           "it seems to state output, but its label is not 'Output' or one of the OutputLabels"});
    } else if (isPlainCode(Piece)) {
      size_t Before = Neighbours->size() + Drafts.size();
      if (Taken = Output; !isRepeated(Piece, Output))
        addPlain(WithDirectivesOfOutput(), Output, Comment);
      bool IsChecked = Neighbours->size() + Drafts.size() > Before && Plain && Plain->Running &&
                       Drafts[*Plain->Running].Asked != BlockPolicy::Stated;
      Unanswered = IsChecked && !Output ? &Piece : nullptr;
    } else if (isStrayOutput(Blocks.take_front(I + 1), Settings) &&
               !hasDirective(parseDirectives(Piece.Directives), "skip")) {
      Into.Unchecked.push_back(
          {locate(Piece.Opener),
           Piece.Included && Piece.Included->IsPartial
               ? "it shows only a part of a file of output"
               : "it states output, but is not the next block after any code"});
    } else {
      reportForeign(Piece, Comment);
    }
  }
  for (const auto &Unused : std::exchange(Givens, {}))
    Into.Warnings.push_back(
        {locate(Unused->Code.front()), "no example follows this 'given' in its comment or page"});
}

Assembler::Draft &Assembler::start(const Block &First, const std::optional<Attachment> &Comment) {
  ArrayRef<Line> Body = fromFirstText(First.Body);
  return Drafts.emplace_back(Draft{
      .Subject = {.Where = locate(Body.empty() || First.Included ? First.Opener : Body.front()),
                  .CodeFile = First.File,
                  .Outline = Comment ? Strings() : First.Headings,
                  .Setup = Setup,
                  .Neighbours = Neighbours,
                  .NeighboursBefore = Neighbours->size(),
                  .Comment = Comment}});
}

void Assembler::extend(Draft &Target, const Block &From, std::vector<Step> Steps) {
  Example &Subject = Target.Subject;
  // C++ takes most C, but not the other way round.
  Subject.Lang = std::max(Subject.Lang, languageOfTag(From.Tag));
  applyDirectives(parseDirectives(From.Directives), Subject, Steps);
  if (Subject.Runner.empty())
    for (Step &Part : Steps)
      applyDirectives(findDirectives(Part.Code), Subject, Part);
  if (From.File != Subject.CodeFile && From.Problem.empty() && !Subject.Malformed)
    Subject.Malformed =
        Remark{locate(From.Opener), "an included file cannot be joined with another block"};
  Steps.front().OpensScope = true;
  // In the middle of an example it must come after the steps so far.
  for (const auto &Hidden : std::exchange(Givens, {}))
    if (Subject.Steps.empty() && !Subject.standsAlone())
      Subject.Setup.push_back(Hidden);
    else
      Subject.Steps.push_back({.Code = Hidden->Code, .OpensScope = true});
  llvm::append_range(Subject.Steps, Steps);
  if (Subject.Runner.empty() && From.File.empty())
    for (const Step &Part : Steps)
      fillHoles(Neighbours->emplace_back(Into.Path, Part.Code).Code);
  ArrayRef<Line> Body = fromFirstText(From.Body);
  Target.Blocks.push_back(locate(Body.empty() || From.Included ? From.Opener : Body.front()));
}

void Assembler::addSetup(const Block &From, ArrayRef<Step> Steps) {
  Example Probe{.Where = locate(From.Opener)};
  Directives Asked = directivesOf(From, Steps);
  applyDirectives(Asked, Probe, {});
  if (Probe.Malformed) {
    Drafts.push_back({std::move(Probe), BlockPolicy::Run});
    return;
  }
  for (const Step &Part : Steps)
    (hasDirective(Asked, "given") ? Givens : Setup)
        .push_back(std::make_shared<Snippet>(From.File.empty() ? Into.Path : From.File, Part.Code));
}

void Assembler::addTranscript(const Block &From, const Block *Output,
                              const std::optional<Attachment> &Comment) {
  bool IsBare = From.Kind == BlockKind::Bare;
  std::vector<Step> Steps = readTranscript(fromFirstText(From.Body), Settings.Prompt,
                                           IsBare ? Notation::Bare : Notation::InBlock);
  Steps.back().CutOff = From.Sequel;
  if (Output)
    stateOutput(Steps.back(), From, *Output, Into.Path);
  Directives Given = directivesOf(From, Steps);
  if (hasDirective(Given, "setup") || hasDirective(Given, "given")) {
    addSetup(From, Steps);
    return;
  }
  if (std::exchange(TranscriptSection, From.Section) != From.Section)
    Transcript = {};
  Draft &Target = join(Transcript, From, Given, Comment);
  Target.Asked = BlockPolicy::Run;
  noteUnreadClaims(Target, Steps);
  extend(Target, From, std::move(Steps));
}

/// A block that is not to run is an example of its own, so that the others still do. It is
/// compiled after the code of the blocks before it. One with a condition may run after all, so it
/// gets no code that must not.
Assembler::Draft &Assembler::join(Series &Blocks, const Block &From, const Directives &Given,
                                  const std::optional<Attachment> &Comment) {
  bool MayBeSkipped = hasDirective(Given, "skip") || hasDirective(Given, "if");
  if (!MayBeSkipped && !hasDirective(Given, "no-run")) {
    if (!Blocks.Running) {
      start(From, Comment);
      Blocks.Running = Drafts.size() - 1;
    }
    return Drafts[*Blocks.Running];
  }
  Example &Apart = start(From, Comment).Subject;
  bool MayRun = !hasDirective(Given, "no-run");
  std::vector<Step> Earlier;
  for (size_t Index :
       llvm::concat<const size_t>(Blocks.Running ? ArrayRef(*Blocks.Running) : ArrayRef<size_t>(),
                                  MayRun ? ArrayRef<size_t>() : ArrayRef(Blocks.CompiledOnly))) {
    Drafts.back().HasHoles |= Drafts[Index].HasHoles;
    llvm::append_range(Earlier, Drafts[Index].Subject.Steps);
    Apart.Lang = std::max(Apart.Lang, Drafts[Index].Subject.Lang);
  }
  if (Blocks.Running) {
    const Example &Running = Drafts[*Blocks.Running].Subject;
    std::tie(Apart.Asks.Flags, Apart.Asks.Input, Apart.Asks.Timeout, Apart.Setup) =
        std::tie(Running.Asks.Flags, Running.Asks.Input, Running.Asks.Timeout, Running.Setup);
  }
  std::erase_if(Earlier, [](const Step &Part) { return Part.Code.empty(); });
  std::ranges::stable_sort(Earlier, {}, [](const Step &Part) { return Part.Code.front().Number; });
  for (Step &Part : Earlier) {
    readEnding(Part);
    bool Throws = Part.End.Kind == EndingKind::Throws;
    if (Throws || Part.End.Kind == EndingKind::Normal)
      Apart.Setup.push_back(std::make_shared<Snippet>(Into.Path, Part.Code, Throws));
  }
  if (!MayBeSkipped)
    Blocks.CompiledOnly.push_back(Drafts.size() - 1);
  return Drafts.back();
}

BlockPolicy Assembler::policyFor(const Block &From, const Directives &Given,
                                 ArrayRef<Step> Steps) const {
  // These mark a block as an example, but do not overrule `Blocks: compile`.
  bool OnlyDescribes = llvm::all_of(Given, [](const Directive &Given) {
    return isOneOf(Given.Word, {"name", "flags", "continue", "max-lines", "if"});
  });
  if (statesResult(Steps) || !OnlyDescribes)
    return BlockPolicy::Run;
  if (!Given.empty())
    return Settings.Blocks == BlockPolicy::Compile ? BlockPolicy::Compile : BlockPolicy::Run;
  return Settings.Headings.empty() || isUnderHeading(From, Settings.Headings) ? Settings.Blocks
                                                                              : BlockPolicy::Stated;
}

void Assembler::addPlain(const Block &From, const Block *Output,
                         const std::optional<Attachment> &Comment) {
  ArrayRef<Line> Body = fromFirstText(From.Body);
  if (isNearMiss(Body.front(), Settings.Prompt)) {
    warnOfNearMiss(Body.front());
    return;
  }
  for (auto [Before, Next] : llvm::zip(Body, Body.drop_front()))
    if (isPrompt(Next, Settings.Prompt) && Next.indent() <= Before.indent() &&
        (Before.isBlank() || Before.trimmed().ends_with(";") ||
         startsWithOneOf(Before.trimmed(), {"#", "//"}))) {
      Into.Warnings.push_back(
          {locate(Next), "this prompt is not run: the code before it is unfinished"});
      break;
    }

  // A file's recorded output is all of it, whatever its comments say of parts.
  std::vector<Step> Steps = Output && From.Included ? std::vector<Step>(1, Step{.Code = Body.vec()})
                                                    : readPlainBlock(Body, Settings);
  if (Output) {
    Step &Last = Steps.back();
    Step &Claim = Last.Output.empty() ? Last : Last.Summaries.emplace_back();
    stateOutput(Claim, From, *Output, Into.Path);
    Claim.CoversEarlierSteps = true;
  }
  Directives Given = directivesOf(From, Steps);
  if (hasDirective(Given, "setup") || hasDirective(Given, "given")) {
    addSetup(From, Steps);
    return;
  }
  if ((From.Tag.empty() || From.IsTagImplied) && Given.empty() && !statesResult(Steps) &&
      looksLikeData(Body)) {
    Into.Unchecked.push_back(
        {locate(Body.front()), "it names no language, and does not look like code"});
    return;
  }
  if (StringRef Why = findObstacle(From);
      !Why.empty() && From.Directives.empty() && !hasDirective(Given, "skip")) {
    Into.Unchecked.push_back({locate(From.Included ? From.Opener : Body.front()), Why.str()});
    return;
  }
  bool Continues = hasDirective(Given, "continue");
  bool IsFirst = !Continues || !Plain;
  if (IsFirst)
    Plain.emplace();
  Draft &Target = join(*Plain, From, Given, Comment);
  if (IsFirst && Continues)
    Target.Subject.Malformed =
        Remark{Target.Subject.Where, "there is no block before this one for it to continue"};
  Target.Asked = std::max(Target.Asked, policyFor(From, Given, Steps));
  removeLineNumbers(Steps.front());
  Target.Subject.IsProgram |= definesMain(Steps.front().Code);
  Target.Subject.IsPlain = true;
  Target.Subject.IsSaidToFail = IsFirst && announcesCompileError(From.Label);
  if (!Settings.Markers.empty())
    llvm::append_range(Target.Unmarked, readPlainBlock(Body, {}).front().Code);
  noteUnreadClaims(Target, Steps);
  Target.HasHoles |= textOf(withoutOmittedLines(Body)) != textOf(Body) ||
                     llvm::any_of(Steps, [](const Step &Part) { return hasSureHole(Part.Code); });
  extend(Target, From, std::move(Steps));
}

void Assembler::addForRunner(const Block &From, const Block *Output, std::string Runner) {
  Draft &New = start(From, std::nullopt);
  New.Asked = BlockPolicy::Run;
  New.Subject.Runner = std::move(Runner);
  New.Subject.Setup.clear();
  Step Whole{.Code = From.Body};
  if (Output)
    stateOutput(Whole, From, *Output, Into.Path);
  extend(New, From, {Whole});
}

void Assembler::finish(const Leftovers &Odd) {
  for (const Line &Row : Odd.NearMisses)
    warnOfNearMiss(Row);
  for (const Line &Row : Odd.Directives)
    Into.Warnings.push_back(
        {locate(Row), "this directive has no effect: it must come just before a block"});
  for (auto &[Subject, Asked, Blocks, Unmarked, HasHoles, UnreadClaims] : Drafts) {
    if (Asked == BlockPolicy::Stated) {
      for (const Location &Where : Blocks)
        Into.Unchecked.push_back({Where, Settings.Blocks == BlockPolicy::Stated
                                             ? NotAskedFor.str()
                                             : "it is under none of the Headings"});
      continue;
    }
    if (HasHoles)
      fillHoles(Subject);
    if (!Subject.Asks.Skip && !Subject.Asks.CompileOnly)
      llvm::append_range(Into.Unchecked, UnreadClaims);
    if (HasHoles && !Subject.Asks.CompileOnly && !Subject.Asks.Skip && statesResult(Subject.Steps))
      Into.Unchecked.push_back({Subject.Where, ResultBesideHole.str()});
    Subject.Asks.CompileOnly |= Asked == BlockPolicy::Compile || HasHoles;
    if (Subject.IsProgram)
      llvm::append_range(Into.Unchecked, joinSteps(Subject));
    if (Subject.standsAlone())
      Subject.Setup.clear();
    if (Subject.IsPlain && Blocks.size() == 1 && Subject.Asks.Condition.empty())
      Subject.Asks.Condition = conditionRound(Subject.Steps);
    settleEndings(Subject);
    markShownOutcomes(Subject.Steps);
    if (!Subject.Asks.Skip && !Subject.Asks.CompileOnly && Subject.Runner.empty()) {
      llvm::append_range(Into.Unchecked, findLooseEndings(Subject));
      llvm::append_range(Into.Unchecked, findUncalledTests(Subject));
    }
    if (Subject.standsAlone() && !Subject.Asks.CompileOnly &&
        (!Subject.Steps.front().MarkedStatements.empty() ||
         Subject.Steps.front().End.Kind == EndingKind::Throws)) {
      Example Plain = Subject;
      Plain.Steps = {
          {.Code = Unmarked.empty() ? Subject.Steps.front().Code : Unmarked, .OpensScope = true}};
      Plain.Asks.CompileOnly = true;
      Subject.AsWritten = std::make_shared<Example>(std::move(Plain));
    }
    Into.Examples.push_back(std::move(Subject));
  }
}

} // namespace docproof

#include "lib/extract/Assemble.h"

#include "lib/extract/PlainBlock.h"
#include "lib/extract/Transcript.h"

namespace docproof {
namespace {

constexpr size_t MaxSteps = 1000;
constexpr size_t MaxExampleSize = size_t{4} << 20;

ArrayRef<Line> fromFirstText(ArrayRef<Line> Body) {
  return Body.drop_while([](const Line &Each) { return Each.isBlank(); });
}

bool isOutputOf(const Block &Code, const Block &Next, StringRef Prompt) {
  return Next.IsClosed && (Next.Body.empty() || !isPrompt(Next.Body.front(), Prompt)) &&
         Next.Kind != Block::Form::Hidden &&
         Next.Section <= Code.Section + isOutputLabel(Next.Label) &&
         (Next.Kind == Block::Form::Output || StringRef(Next.Tag).equals_insensitive("output") ||
          isOutputLabel(Next.Label));
}

void stateOutput(Step &Subject, const Block &Output) {
  // Indentation past the opener's is part of the output.
  size_t Margin = SIZE_MAX;
  if (Output.Kind != Block::Form::Indented && !Output.Body.empty())
    Margin = Output.Opener.Column - std::min(Output.Opener.Column, Output.Body.front().Column);
  llvm::append_range(Subject.Output, dedented(Output.Body, Margin));
  Subject.Anchor = Output.Opener;
  Subject.Stated = Notation::InBlock;
}

bool isUnderHeading(const Block &Subject, ArrayRef<std::string> Words) {
  return llvm::any_of(Subject.Headings, [&](StringRef Heading) {
    return llvm::any_of(Words, [&](StringRef Word) {
      StringRef Rest = Heading;
      return Rest.consume_front_insensitive(Word) &&
             (Rest.empty() || !isIdentifierCharacter(Rest.front()));
    });
  });
}

Directives directivesOf(const Block &From, ArrayRef<Step> Steps) {
  Directives All = parseDirectives(From.Directives);
  for (const Step &Each : Steps)
    llvm::append_range(All, findDirectives(Each.Code));
  return All;
}

/// A program's blocks are one text, and state one output.
void joinSteps(Example &Program) {
  Step &Whole = Program.Steps.front();
  for (const Step &Each : ArrayRef(Program.Steps).drop_front()) {
    llvm::append_range(Whole.Code, Each.Code);
    llvm::append_range(Whole.Output, Each.Output);
    llvm::append_range(Whole.Marks, Each.Marks);
    if (Each.Stated != Notation::Unstated)
      std::tie(Whole.Stated, Whole.Anchor, Whole.Comparison) =
          std::tie(Each.Stated, Each.Anchor, Each.Comparison);
  }
  Program.Steps.resize(1);
}

StringRef problemWith(const Step &Subject, bool IsLast, const Example &Whole) {
  using enum Ending::Form;
  Ending::Form Kind = Subject.End.Kind;
  if ((Kind == Exits || Kind == Aborts) && !IsLast)
    return "only the last step can end the process";
  if (Kind == DoesNotCompile && !Subject.Output.empty())
    return "a step that does not compile has no output";
  if (Kind == Exits && (Subject.End.Status < 0 || Subject.End.Status > 255))
    return "an exit status is from 0 to 255";
  if (Kind != Normal && !Whole.Runner.empty())
    return "a block that goes to a runner cannot state an ending";
  return {};
}

} // namespace

void settleEndings(Example &Subject) {
  size_t Size = 0;
  int Marks = 0;
  for (Step &Each : Subject.Steps) {
    if (Subject.Runner.empty())
      readEnding(Each);
    // A marker that states the ending speaks of the whole step.
    std::erase_if(Each.Marks, [&](const Mark &Inner) {
      return !Each.End.Written.empty() && Inner.StatedTo >= Each.End.Written.front().Number;
    });
    for (Mark &Inner : Each.Marks)
      Inner.Id = Marks++;
    for (const Line &Written : llvm::concat<Line>(Each.Code, Each.Output))
      Size += Written.Text.size();
    StringRef Problem = problemWith(Each, &Each == &Subject.Steps.back(), Subject);
    if (!Problem.empty() && !Subject.Malformed)
      Subject.Malformed = Remark{
          {Subject.codeFile(), Each.End.Written.front().Number, Each.End.Written.front().Column},
          Problem.str()};
  }
  if (Subject.Steps.size() > MaxSteps || Size > MaxExampleSize)
    Subject.Malformed =
        Remark{Subject.Where, "the example is past the limit of " + counted(MaxSteps, "step") +
                                  " or " + formatSize(MaxExampleSize)};
}

Assembler::Assembler(Document &Into, RunnerLookup FindRunner)
    : Into(Into), Settings(*Into.Settings), FindRunner(std::move(FindRunner)) {
  if (Settings.Setup)
    Setup.push_back(Settings.Setup);
}

Location Assembler::locate(const Line &Text) const {
  return {Into.Path, Text.Number, Text.unindented().Column};
}

void Assembler::warnOfNearMiss(const Line &Text) {
  Into.Warnings.push_back(
      {locate(Text), "this looks like an example but is not run: a prompt is '" + Settings.Prompt +
                         "' and a space"});
}

bool Assembler::isPlainCode(const Block &Candidate) const {
  if (!Candidate.Tag.empty())
    return languageOfTag(Candidate.Tag).has_value();
  if (!Candidate.Directives.empty())
    return true;
  return Into.Kind != FileKind::Markdown &&
         (Candidate.Kind == Block::Form::Fenced ||
          (Candidate.Kind == Block::Form::Indented && !isOutputLabel(Candidate.Label)));
}

void Assembler::add(ArrayRef<Block> Blocks, const std::optional<Attachment> &Comment) {
  Transcript = {};
  for (size_t I = 0; I < Blocks.size(); ++I) {
    const Block &Each = Blocks[I];
    ArrayRef<Line> Body = fromFirstText(Each.Body);
    bool MayBeOurs = Into.Kind != FileKind::Markdown || Each.Tag.empty() || languageOfTag(Each.Tag);
    const Block *Output = I + 1 < Blocks.size() && isOutputOf(Each, Blocks[I + 1], Settings.Prompt)
                              ? &Blocks[I + 1]
                              : nullptr;
    if (!Each.IsClosed) {
      reportUnclosed(Each, Comment);
    } else if (Body.empty()) {
      continue;
    } else if (Each.Kind == Block::Form::Hidden) {
      addSetup(Each, readPlainBlock(Body, ""));
    } else if (MayBeOurs && findFirstPrompt(Body, Settings.Prompt)) {
      addTranscript(Each, Output, Comment);
      I += Output != nullptr;
    } else if (std::string Runner = FindRunner(Each.Tag); !Runner.empty()) {
      addForRunner(Each, Output, std::move(Runner));
      I += Output != nullptr;
    } else if (isPlainCode(Each)) {
      addPlain(Each, Output, Comment);
      I += Output != nullptr;
    } else {
      rejectDirectives(Each, Comment);
    }
  }
}

/// A block that asks to be checked and cannot be must not pass in silence.
void Assembler::rejectDirectives(const Block &From, const std::optional<Attachment> &Comment) {
  Directives Given = parseDirectives(From.Directives);
  if (Given.empty() || hasDirective(Given, "skip"))
    return;
  Draft &New = start(From, Comment);
  New.Asked = BlockPolicy::Run;
  extend(New, From, {Step()});
  if (!New.Subject.Malformed)
    New.Subject.Malformed =
        Remark{locate(From.Opener),
               "this block has a directive, but there is no runners/" + From.Tag + " to take it"};
}

void Assembler::reportUnclosed(const Block &From, const std::optional<Attachment> &Comment) {
  Remark Problem{locate(From.Opener), "this block is never closed"};
  bool HidesExample = !From.Directives.empty() || !FindRunner(From.Tag).empty() ||
                      From.Kind == Block::Form::Output || From.Tag == "output" ||
                      isOutputLabel(From.Label) ||
                      (isPlainCode(From) && Settings.Blocks != BlockPolicy::Stated &&
                       (Settings.Headings.empty() || isUnderHeading(From, Settings.Headings))) ||
                      llvm::any_of(From.Body, [&](const Line &Each) {
                        return isPrompt(Each, Settings.Prompt) || asksToBeChecked(Each);
                      });
  if (!HidesExample) {
    if (isPlainCode(From))
      Into.Warnings.push_back(Problem);
    return;
  }
  Draft &New = start(From, Comment);
  New.Asked = BlockPolicy::Run;
  New.Subject.Steps = {Step{.Code = From.Body}};
  New.Subject.Malformed = Problem;
}

Assembler::Draft &Assembler::start(const Block &First, const std::optional<Attachment> &Comment) {
  ArrayRef<Line> Body = fromFirstText(First.Body);
  return Drafts.emplace_back(
      Draft{.Subject = {.Where = locate(Body.empty() ? First.Opener : Body.front()),
                        .Outline = Comment ? Strings() : First.Headings,
                        .Setup = Setup,
                        .Comment = Comment}});
}

void Assembler::extend(Draft &Target, const Block &From, std::vector<Step> Steps) {
  Example &Subject = Target.Subject;
  // C++ takes most C, but not the other way round.
  Subject.Lang = std::max(Subject.Lang, languageOfTag(From.Tag));
  applyDirectives(parseDirectives(From.Directives), Subject, Steps);
  if (Subject.Runner.empty())
    for (Step &Each : Steps)
      applyDirectives(findDirectives(Each.Code), Subject, Each);
  Steps.front().OpensScope = true;
  llvm::append_range(Subject.Steps, Steps);
  ++Target.Blocks;
}

void Assembler::addSetup(const Block &From, ArrayRef<Step> Steps) {
  Example Probe{.Where = locate(From.Opener)};
  applyDirectives(directivesOf(From, Steps), Probe, {});
  if (Probe.Malformed) {
    Drafts.push_back({std::move(Probe), BlockPolicy::Run});
    return;
  }
  for (const Step &Each : Steps)
    Setup.push_back(std::make_shared<Snippet>(Into.Path, Each.Code));
}

void Assembler::addTranscript(const Block &From, const Block *Output,
                              const std::optional<Attachment> &Comment) {
  bool IsBare = From.Kind == Block::Form::Bare;
  std::vector<Step> Steps = readTranscript(fromFirstText(From.Body), Settings.Prompt,
                                           IsBare ? Notation::Bare : Notation::InBlock);
  Steps.back().CutOff = From.Sequel;
  if (Output)
    stateOutput(Steps.back(), *Output);
  Directives Given = directivesOf(From, Steps);
  if (hasDirective(Given, "setup")) {
    addSetup(From, Steps);
    return;
  }
  if (std::exchange(TranscriptSection, From.Section) != From.Section)
    Transcript = {};
  Draft &Target = join(Transcript, From, Given, Comment);
  Target.Asked = BlockPolicy::Run;
  extend(Target, From, std::move(Steps));
}

/// A block that is not to run is an example of its own, so that the others still do. It is
/// compiled after the code of the blocks before it.
Assembler::Draft &Assembler::join(Series &Blocks, const Block &From, const Directives &Given,
                                  const std::optional<Attachment> &Comment) {
  if (!hasDirective(Given, "skip") && !hasDirective(Given, "no-run")) {
    if (!Blocks.Running) {
      start(From, Comment);
      Blocks.Running = Drafts.size() - 1;
    }
    return Drafts[*Blocks.Running];
  }
  Example &Apart = start(From, Comment).Subject;
  std::vector<Step> Earlier;
  for (size_t Index : llvm::concat<const size_t>(
           Blocks.Running ? ArrayRef(*Blocks.Running) : ArrayRef<size_t>(), Blocks.CompiledOnly)) {
    llvm::append_range(Earlier, Drafts[Index].Subject.Steps);
    Apart.Lang = std::max(Apart.Lang, Drafts[Index].Subject.Lang);
  }
  if (Blocks.Running)
    Apart.Asks.Flags = Drafts[*Blocks.Running].Subject.Asks.Flags;
  std::erase_if(Earlier, [](const Step &Each) { return Each.Code.empty(); });
  std::ranges::stable_sort(Earlier, {}, [](const Step &Each) { return Each.Code.front().Number; });
  for (Step &Each : Earlier)
    if (readEnding(Each); Each.End.Kind == Ending::Form::Normal)
      Apart.Setup.push_back(std::make_shared<Snippet>(Into.Path, Each.Code));
  if (!hasDirective(Given, "skip"))
    Blocks.CompiledOnly.push_back(Drafts.size() - 1);
  return Drafts.back();
}

BlockPolicy Assembler::policyFor(const Block &From, const Directives &Given,
                                 ArrayRef<Step> Steps) const {
  bool StatesOutput =
      llvm::any_of(Steps, [](const Step &Each) { return Each.Stated != Notation::Unstated; });
  // These mark a block as an example, but do not overrule `Blocks: compile`.
  bool OnlyDescribes = llvm::all_of(Given, [](const Directive &Each) {
    return isOneOf(Each.Word, {"name", "flags", "continue", "max-lines"});
  });
  if (StatesOutput || !OnlyDescribes)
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

  std::vector<Step> Steps = readPlainBlock(Body, Settings.Marker);
  if (Output)
    stateOutput(Steps.back(), *Output);
  Directives Given = directivesOf(From, Steps);
  if (hasDirective(Given, "setup")) {
    addSetup(From, Steps);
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
  Target.Subject.IsProgram |= definesMain(Steps.front().Code);
  extend(Target, From, std::move(Steps));
}

void Assembler::addForRunner(const Block &From, const Block *Output, std::string Runner) {
  Draft &New = start(From, std::nullopt);
  New.Asked = BlockPolicy::Run;
  New.Subject.Runner = std::move(Runner);
  New.Subject.Setup.clear();
  Step Whole{.Code = From.Body};
  if (Output)
    stateOutput(Whole, *Output);
  extend(New, From, {Whole});
}

void Assembler::finish(const Leftovers &Odd) {
  for (const Line &Each : Odd.NearMisses)
    warnOfNearMiss(Each);
  for (const Line &Each : Odd.Directives)
    Into.Warnings.push_back(
        {locate(Each), "this directive has no effect: it must come just before a block"});
  for (auto &[Subject, Asked, Blocks] : Drafts) {
    if (Asked == BlockPolicy::Stated) {
      Into.UncheckedBlocks += Blocks;
      continue;
    }
    Subject.Asks.CompileOnly |= Asked == BlockPolicy::Compile;
    if (Subject.IsProgram)
      joinSteps(Subject);
    if (Subject.standsAlone())
      Subject.Setup.clear();
    settleEndings(Subject);
    Into.Examples.push_back(std::move(Subject));
  }
}

} // namespace docproof

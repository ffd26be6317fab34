#include "lib/check/Plan.h"

#include "lib/build/Explain.h"
#include "lib/check/Skips.h"
#include "lib/generate/Chunks.h"
#include "lib/generate/Generate.h"
#include "lib/generate/Program.h"
#include "lib/generate/Runtime.h"
#include "lib/parse/Sharing.h"
#include "lib/parse/Views.h"

namespace docproof {
namespace {

/// Bounds the text that is held, and the work that one odd header can spoil.
constexpr size_t MostSharers = 250;

struct PlacedCase {
  Case *TheCase;
  const FileCases *Holder;
  /// Known once its file has been preprocessed.
  Scope Namespaces;
};

/// Examples whose programs open alike: with their own file, or with includes of their own.
struct Opening {
  /// Null unless the file is code that `Include` does not cover.
  const Document *OwnFile = nullptr;
  std::string Preamble;
  /// The files whose declarations and inactive regions are read from this opening.
  std::vector<const FileCases *> Files;
  std::vector<PlacedCase> Cases;
  /// With a Preamble: the context that the examples have without it, if that is known.
  std::shared_ptr<const Context> Plain;

  /// What makes a preprocessor read OwnFile.
  std::string ownFileText() const {
    return !OwnFile                  ? ""
           : OwnFile->Module.empty() ? includeOf(OwnFile->Path)
                                     : asIncluded(OwnFile->Path, OwnFile->Text);
  }
};
using Openings = std::vector<Opening>;

void addFile(const FileCases &From, Opening &Into) {
  Into.Files.push_back(&From);
  for (Case *Subject : From.Cases)
    Into.Cases.push_back({Subject, &From});
}

Strings watchedBy(ArrayRef<Opening> All) {
  Strings Paths;
  for (const Opening &Member : All)
    for (const FileCases *Holder : Member.Files)
      if (Holder->isCode())
        Paths.push_back(Holder->path());
  return Paths;
}

ExampleCode codeAfter(const Opening &Subject, const Context &Start, const Preprocessed &Contents) {
  ExampleCode Result{.GetsStandardHeaders = !Start.AddsNothing};
  for (const PlacedCase &Member : Subject.Cases)
    if (!Member.TheCase->Settled)
      addMentionsOf(*Member.TheCase->TheExample, Contents.Names, Result.Used);
  return Result;
}

std::shared_ptr<const Context> contextFor(const Opening &Subject, Context Shared,
                                          OpeningFacts Facts) {
  if (Subject.OwnFile && Subject.OwnFile->Module.empty())
    Shared.OwnFile = Subject.OwnFile->Path;
  else if (Subject.OwnFile)
    Shared.OwnModule = Subject.OwnFile->Module;
  Shared.Preamble = Subject.Preamble;
  std::tie(Shared.Content, Shared.Layout, Shared.Kin) =
      std::tie(Facts.Content, Facts.Layout, Facts.Kin);
  Shared.Dependencies = std::make_shared<const Strings>(std::move(Facts.Files));
  Shared.StandardHeaders = std::move(Facts.StandardHeaders);
  return std::make_shared<Context>(std::move(Shared));
}

void generate(Case &Into, const Surroundings &Position) {
  const Example &Subject = *Into.TheExample;
  Into.Units.push_back(generateUnit(Subject, Position));
  for (auto [Index, Part] : llvm::enumerate(Subject.Steps))
    if (Part.End.Kind == EndingKind::DoesNotCompile)
      Into.Units.push_back(generateUnit(Subject, Position, Index));
  // Printing values, catching exceptions or running code that imports modules brings in standard
  // headers. So a page's program is also compiled without them.
  if (const UnitPrologue &Added = Into.Units.front().Prologue;
      Subject.AsWritten && (Added.Prints || !Added.StandardHeaders.empty())) {
    Into.Units.push_back(generateUnit(*Subject.AsWritten, Position));
  } else if (Subject.standsAlone() && Into.Units.front().Runs &&
             !Position.Base->Tools.With.Modules.empty()) {
    Unit &Bare = Into.Units.emplace_back(Unit(Into.Units.front()));
    Bare.Runs = false;
    Bare.OnError.Retry = nullptr;
  }
  for (const Unit &Member : Into.Units)
    if (Member.Refusal && !Into.Settled)
      Into.Settled =
          Verdict::failure(Reason::Syntax, Member.Refusal->Where, Member.Refusal->Message);
  if (Into.Settled)
    Into.Units.clear();
}

void failToPreprocess(Case &Into, StringRef Messages, bool HasPreamble) {
  if (Into.Settled)
    return;
  const Example &Subject = *Into.TheExample;
  CompileError First = parseErrors(Messages).front();
  // The example's own #include, if the error names its header.
  std::optional<Location> Own;
  for (const Step &Part : Subject.Steps)
    for (const Line &Code : Part.Code)
      if (StringRef Text = Code.trimmed();
          !Own && Text.starts_with("#") &&
          StringRef(First.Message)
              .contains(DirectiveParts(Text).Rest.split("//").first.trim(" <>\"")))
        Own = Location{Subject.codeFile(), Code.Number, Code.unindented().Column};
  // The file preprocessed without the example's own directives, so they are at fault.
  if (!Own && HasPreamble)
    Own = Subject.Where;
  Into.Settled = explainCompileError(Subject, First, Own);
}

class Planner {
public:
  Planner(const BuildServices &Services, Outliner &Names, bool Isolated)
      : Services(Services), Names(Names), Isolated(Isolated) {}

  Error run(ArrayRef<ToolchainGroup> Groups) {
    for (const ToolchainGroup &Group : Groups)
      Services.Pool.add([this, &Group] { return planGroup(Group); });
    return Services.Pool.finishStage();
  }

private:
  static std::string sourceOf(const Context &Start, ArrayRef<Opening> All) {
    std::string Text = includesOf(Start);
    // An opening with both a file and includes of its own is alone, so its file counts as the start.
    for (const Opening &Member : All)
      Text += Member.Preamble.empty()
                  ? (OpeningPragma + "\n" + Member.ownFileText()).str()
                  : (Member.ownFileText() + OpeningPragma + "\n" + Member.Preamble).str();
    return Text;
  }

  Error planGroup(const ToolchainGroup &Group) {
    const Context &Start = Group.Start;
    Opening Common;
    for (const FileCases &File : Group.Files) {
      Services.Log.remark(displayPath(File.path()) + ": flags from " + File.Origin);
      addFile(File, Common);
    }
    std::optional<Preprocessed> Contents;
    if (!Start.Includes.empty() || !std::ranges::all_of(Group.Files, &FileCases::isCode)) {
      Expected<View> Found =
          viewOf(Services, Start.Tools.With, sourceOf(Start, Common), watchedBy(Common));
      if (!Found)
        return Found.takeError();
      if (!Found->Contents)
        return fail(Start, Common, Found->Messages);
      Contents = std::move(Found->Contents);
    }

    Openings Covered(1);
    Openings Headers;
    for (const FileCases &File : Group.Files) {
      if (!File.isCode() || (Contents && Contents->Files.contains(File.path()))) {
        addFile(File, Covered.front());
        continue;
      }
      Opening Own{&File.Whole->Doc};
      addFile(File, Own);
      if (File.Whole->Doc.Kind == FileKind::Header)
        Headers.push_back(std::move(Own));
      else
        schedule(Start, {Own});
    }
    schedule(Start, Headers);
    return Contents ? settle(Start, std::move(Covered), *Contents) : Error::success();
  }

  void schedule(const Context &Start, const Openings &All) {
    // The preprocessor does not show what a module declares, so nothing can be proved harmless.
    size_t Most = Isolated || !Start.Tools.With.Modules.empty() ? 1 : MostSharers;
    for (size_t At = 0; At < All.size(); At += Most)
      Services.Pool.add([this, &Start, Part = ArrayRef(All).drop_front(At).take_front(Most).vec()] {
        return planTogether(Start, Part);
      });
  }

  Error planTogether(const Context &Start, const Openings &All) {
    Expected<View> Found = viewOf(Services, Start.Tools.With, sourceOf(Start, All), watchedBy(All));
    if (!Found)
      return Found.takeError();
    if (Found->Contents)
      return settle(Start, All, *Found->Contents);
    if (All.size() == 1)
      return fail(Start, All.front(), Found->Messages);
    auto Middle = All.begin() + std::ssize(All) / 2;
    schedule(Start, {All.begin(), Middle});
    schedule(Start, {Middle, All.end()});
    return Error::success();
  }

  Error fail(const Context &Start, const Opening &Failed, StringRef Messages) {
    // With no file to blame, the compiler or the project's flags are at fault.
    CompileError First = parseErrors(Messages).front();
    for (const auto &[Subject, Holder, Namespaces] : Failed.Cases)
      if (First.Where.File.empty() && Failed.Preamble.empty() && !Subject->Settled &&
          Subject->TheExample->Asks.Flags.empty())
        return makeError(Start.Tools.With.Path + " fails on " + displayPath(Holder->path()) + ": " +
                         First.Message);
    for (const FileCases *File : Failed.Files)
      if (File->GivesNames)
        if (Error Failure =
                Names.addRaw(Start.Tools.With, {File->path(), &File->Whole->Declarations}))
          return Failure;
    for (const PlacedCase &Member : Failed.Cases)
      failToPreprocess(*Member.TheCase, Messages, !Failed.Preamble.empty());
    return Error::success();
  }

  Error settle(const Context &Start, Openings All, const Preprocessed &Contents) {
    if (Contents.Graph.Openings.size() != All.size())
      return makeError(Start.Tools.With.Path + " does not pass on pragmas when it preprocesses");
    std::optional<Journal::Timer> Timing(std::in_place, Services.Log, "share");
    std::vector<ExampleCode> Code(All.size());
    for (size_t I = 0; I < All.size(); ++I)
      Code[I] = codeAfter(All[I], Start, Contents);
    SharingPlan Plan = planSharing(Contents.Graph, Code);
    Timing.reset();
    if (Plan.Groups.size() > 1) {
      for (const std::vector<size_t> &Indices : Plan.Groups) {
        Openings Group;
        for (size_t Index : Indices)
          Group.push_back(std::move(All[Index]));
        schedule(Start, Group);
      }
      return Error::success();
    }

    std::vector<Outliner::Target> Targets;
    for (auto [Member, Facts] : llvm::zip(All, Plan.Openings))
      for (const FileCases *Holder : Member.Files)
        if (Holder->GivesNames)
          Targets.push_back(
              {Holder->path(), &Holder->Whole->Declarations, Facts.Content, Facts.Wording});
    if (Error Failure = Names.add(Contents, Start.Tools.With, Targets))
      return Failure;
    if (Error Failure = skipThoseThatDoNotApply(Start, All, Contents))
      return Failure;

    Context Shared = Start;
    Shared.Family =
        digestOfParts({Start.Tools.key(), sourceOf(Start, All), Start.AddsNothing ? "bare" : ""});
    Shared.Hoistable = std::make_shared<const Strings>(std::move(Plan.Hoistable));
    Shared.IncludesContent = Plan.StartContent;
    Shared.IncludesLayout = Plan.StartLayout;
    Shared.Facts = &Services.Inputs.factsOf(Start.Tools.With);
    Shared.IsClang = Contents.Names.Macros.contains("__clang__");
    llvm::to_integer(Contents.Names.Macros.lookup("__GNUC__").trim(), Shared.GccVersion);
    Shared.ClashingMacros = macrosClashingWithRuntime(Contents.Names);
    for (auto [Member, Facts, Node] : llvm::zip(All, Plan.Openings, Contents.Graph.Openings)) {
      if (Member.Plain && Facts.AddsNothing && Start.Tools.With.Modules.empty()) {
        generateAll(Start, Member, Member.Plain, Contents);
        continue;
      }
      bool HasPlainBlock = llvm::any_of(
          Member.Cases, [](const PlacedCase &Own) { return Own.TheCase->TheExample->IsPlain; });
      Shared.Library =
          HasPlainBlock ? std::make_shared<LibraryNames>(Contents.Graph, Node) : nullptr;
      generateAll(Start, Member, contextFor(Member, Shared, Facts), Contents);
    }
    return Error::success();
  }

  /// Examples that have includes of their own go round again, as openings.
  void generateAll(const Context &Start, Opening &From, const std::shared_ptr<const Context> &Base,
                   const Preprocessed &Contents) {
    Journal::Timer Timing(Services.Log, "generate");
    std::map<std::string, std::vector<PlacedCase>> ByPreamble;
    for (PlacedCase &Member : From.Cases) {
      if (Member.TheCase->Settled)
        continue;
      const Example &Subject = *Member.TheCase->TheExample;
      if (auto File = Contents.Files.find(Member.Holder->path());
          Subject.Comment && File != Contents.Files.end())
        Member.Namespaces = File->second.scopeAt(Subject.Comment->CommentLine);
      if (std::string Preamble = From.Preamble.empty() ? preambleOf(Subject) : ""; Preamble.empty())
        generate(*Member.TheCase,
                 {Base, Contents.Names, Member.Namespaces, Member.TheCase->Occurrence});
      else
        ByPreamble[Preamble].push_back(Member);
    }
    Openings Sharers;
    for (auto &[Preamble, Cases] : ByPreamble) {
      Opening Next{From.OwnFile, Preamble, {}, std::move(Cases), Base};
      if (!From.OwnFile && llvm::all_of(lex(Preamble), [](const Token &Next) {
            return DirectiveParts(Next.Text).isInclude();
          }))
        Sharers.push_back(std::move(Next));
      else
        schedule(Start, {Next});
    }
    schedule(Start, Sharers);
  }

  Error skipThoseThatDoNotApply(const Context &Start, const Openings &All,
                                const Preprocessed &Contents) {
    const Compiler &With = Start.Tools.With;
    InactiveRegions Regions(Services, With, sourceOf(Start, All), watchedBy(All), Contents);
    for (const Opening &Member : All)
      for (const auto &[Subject, Holder, Namespaces] :
           Member.Preamble.empty() ? ArrayRef(Member.Cases) : ArrayRef<PlacedCase>()) {
        if (Error Failure = Holder->isCode() ? Regions.skipIfInactive(*Subject, Holder->path())
                                             : Error::success())
          return Failure;
        if (Error Failure =
                Subject->TheExample->Asks.Condition.empty()
                    ? Error::success()
                    : skipUnlessConditionHolds(*Subject, Services, With,
                                               includesOf(Start) + Member.ownFileText()))
          return Failure;
      }
    return Error::success();
  }

  const BuildServices &Services;
  Outliner &Names;
  bool Isolated;
};

} // namespace

Error plan(std::vector<ToolchainGroup> &Groups, const BuildServices &Services, ModuleFiles &Modules,
           Outliner &Names, bool Isolated) {
  for (ToolchainGroup &Group : Groups)
    if (Error Failure = Group.needsBuilding()
                            ? Modules.provide(Group.Start.Tools.With, Services.Folder.path())
                            : Error::success())
      return joinErrors(std::move(Failure), Services.Pool.finish());
  return Planner(Services, Names, Isolated).run(Groups);
}

} // namespace docproof

#include "lib/check/Check.h"

#include "lib/check/Affected.h"
#include "lib/check/Baselines.h"
#include "lib/check/Execute.h"
#include "lib/check/Export.h"
#include "lib/check/Plan.h"
#include "lib/check/Read.h"
#include "lib/check/Reconsider.h"
#include "lib/check/Select.h"
#include "lib/check/Trace.h"
#include "lib/generate/Runtime.h"
#include "lib/parse/Names.h"
#include "lib/report/Gates.h"

namespace docproof {
namespace {

class Checker {
public:
  Checker(const Request &Asked, Journal &Log)
      : Asked(Asked), Log(Log), Tree(Asked.Project), Recorded(Tree), Pool(Asked.Jobs) {}

  Expected<Outcome> run() {
    for (auto Stage : {&Checker::read, &Checker::select, &Checker::judge, &Checker::conclude})
      if (Error Failure = (this->*Stage)())
        return Failure;
    return std::move(Done);
  }

private:
  Error read() {
    Journal::Timer Timing(Log, "find examples");
    if (Error Failure = Tree.findFiles(Asked.Paths).moveInto(Paths))
      return Failure;
    Expected<Reading> Read = readFiles(Tree, Paths, Pool, Asked.Coverage);
    if (!Read)
      return Read.takeError();
    Files = std::move(Read->Files);
    for (const auto &[Path, Problem] : Read->Unreadable)
      Done.Findings.Errors.push_back(Problem);
    std::erase_if(Paths, [&](const std::string &Path) { return Read->Unreadable.contains(Path); });
    return Error::success();
  }

  Error select() {
    if (Error Failure = selectByPlace(Files, Asked.Wanted))
      return Failure;
    // A filter must be able to match in another shard.
    if (!Asked.Wanted.Filter)
      selectShard(Files, Asked.Wanted, Tree);
    return Recorded.mark(Files);
  }

  Error name(Outliner &Names) {
    if (std::exchange(HasNames, true))
      return Error::success();
    if (Error Failure = Names.finish())
      return Failure;
    for (CaseFile &File : Files) {
      nameExamples(File.Doc, File.Declarations.All);
      Baselines::shareOut(File);
    }
    return Error::success();
  }

  Error judge() {
    // Only an example that has been planned shows what it rests on.
    bool IsListing = Asked.Aim == Request::Goal::List && !Asked.Wanted.Changed;
    Expected<std::vector<ToolchainGroup>> Groups = groupByToolchain(Files, Tree, IsListing);
    if (!Groups)
      return Groups.takeError();
    auto Folder = Asked.CoverageFolder.empty()
                      ? Scratch::create(Asked.KeepFiles)
                      : Scratch::createIn(Asked.CoverageFolder, "docproof-", /*Keep=*/true);
    if (!Folder)
      return Folder.takeError();
    if (Asked.KeepFiles)
      Done.Notices.push_back("the generated files are in " + (*Folder)->path());
    Expected<std::string> Self = readBytes(Asked.Executable);
    if (!Self)
      return Self.takeError();
    Cache Store(Groups->empty() ? "" : Asked.CacheFolder, digestOf(*Self));
    BuildServices Services{{**Folder, Log, Asked.Executable, Asked.Launcher}, Store, Pool};
    Error Failure = judge(*Groups, Services);
    Store.prune(Asked.CacheSize);
    return Failure;
  }

  /// Names are needed only by a filter and the report, so libclang works beside
  /// the compilers.
  Error judge(std::vector<ToolchainGroup> &Groups, const BuildServices &Services) {
    Outliner Names(Services, std::ranges::any_of(Files, &CaseFile::IsGated) ? Detail::Whole
                                                                            : Detail::NamesOnly);
    if (Error Failure = writeRuntime(Services.Folder.path()))
      return Failure;
    ModuleFiles Modules(Services);
    PartStore Parts(Services, Modules);
    if (!Asked.Wanted.Filter && !Asked.Wanted.Changed && Asked.Aim != Request::Goal::List)
      prepareLibraries(Files, Tree, Services, Parts);
    if (Error Failure = plan(Groups, Services, Modules, Names, Asked.Isolated))
      return Failure;
    if (Error Failure = Asked.Wanted.Changed
                            ? selectAffected(Files, *Asked.Wanted.Changed, Tree, Services)
                            : Error::success())
      return Failure;
    if (Asked.Wanted.Changed && Asked.Aim == Request::Goal::List)
      for (CaseFile &File : Files)
        for (Case &Subject : File.Cases)
          if (Subject.IsSelected)
            Subject.Settled = Verdict{.State = Status::Listed};
    for (const ToolchainGroup &Group : Groups)
      for (auto Linked =
               std::make_shared<const Strings>(linkedFilesOf(Group.Start.Tools, Services));
           const FileCases &File : Group.Files)
        Done.Inputs[File.path()].insert(Linked);
    if (Asked.Wanted.Filter) {
      if (Error Failure = name(Names))
        return Failure;
      if (Error Failure = selectByName(Files, *Asked.Wanted.Filter))
        return Failure;
      selectShard(Files, Asked.Wanted, Tree);
    }
    if (Error Failure = execute(Files, Asked, Tree, Services, Parts, Names))
      return Failure;
    if (Error Failure = name(Names))
      return Failure;
    auto CheckAgain = [&](CaseFiles &Copies) {
      return checkCopies(Copies, Services, Modules, Parts, Names);
    };
    if (Error Failure = reconsiderPlainBlocks(Files, Services, CheckAgain))
      return Failure;
    if (Error Failure = Asked.CoverageFolder.empty() ? traceCrashes(Files, Services, CheckAgain)
                                                     : Error::success())
      return Failure;
    if (Error Failure = checkGeneratedInputs(Services))
      return Failure;
    if (Asked.Aim == Request::Goal::Emit)
      return emitPrograms(Files, Asked.OutputFolder, Services, Modules, Done.Notices);
    return Asked.Aim == Request::Goal::PrepareTests ? prepareTests(Files, Asked, Tree)
                                                    : Error::success();
  }

  /// Only now is it known which files the examples and their libraries read.
  Error checkGeneratedInputs(const BuildServices &Services) {
    std::vector<const Document *> Readers;
    std::set<const Strings *> Lists;
    for (const CaseFile &File : Files)
      for (const Case &Subject : File.Cases) {
        if (!Subject.IsSelected || Subject.Units.empty())
          continue;
        if (Readers.empty() || Readers.back() != &File.Doc)
          Readers.push_back(&File.Doc);
        if (const Context &Base = *Subject.Units.front().Base;
            Lists.insert(Base.Dependencies.get()).second) {
          auto Embedded = std::make_shared<Strings>();
          if (Error Failure = findEmbeddedFiles(Base, Services).moveInto(*Embedded))
            return Failure;
          Lists.insert(Embedded.get());
          Done.Inputs[File.Doc.Path].insert(std::move(Embedded));
        }
        if (Subject.Entry)
          Lists.insert(&Subject.Entry->Program->Inputs);
      }
    llvm::DenseSet<StringRef> Inputs;
    for (const Document *File : Readers) {
      Inputs.insert(File->Included.begin(), File->Included.end());
      for (const auto &[Path, Name] : File->Settings->Files)
        Inputs.insert(Path);
    }
    for (const Strings *List : Lists)
      Inputs.insert(List->begin(), List->end());
    return Tree.checkGeneratedInputs(Readers, {Inputs.begin(), Inputs.end()});
  }

  Error checkCopies(CaseFiles &Copies, const BuildServices &Services, ModuleFiles &Modules,
                    PartStore &Parts, Outliner &Names) const {
    Expected<std::vector<ToolchainGroup>> Groups =
        groupByToolchain(Copies, Tree, /*IsListing=*/false);
    if (!Groups)
      return Groups.takeError();
    for (ToolchainGroup &Group : *Groups)
      for (FileCases &File : Group.Files)
        File.GivesNames = false;
    Request Again = Asked;
    Again.FailFast = false;
    Error Failure = plan(*Groups, Services, Modules, Names, Asked.Isolated);
    return Failure ? std::move(Failure) : execute(Copies, Again, Tree, Services, Parts, Names);
  }

  Error conclude() {
    for (CaseFile &File : Files)
      for (Case &Subject : File.Cases)
        if (Subject.IsSelected)
          Subject.Settled = verdictOf(Subject);
    Done.Findings.IsRecorded = Asked.WriteBaseline.has_value();
    if (Asked.WriteBaseline)
      if (Error Failure = Recorded.rewrite(Paths, Files, *Asked.WriteBaseline))
        return Failure;

    llvm::append_range(Done.Notices, Tree.notices());
    Report &Findings = Done.Findings;
    std::vector<Evidence> Gated;
    for (const std::string &Path : Paths)
      Done.Inputs[Path];
    for (CaseFile &File : Files) {
      Baselines::excuse(File, /*HasRun=*/Asked.Aim == Request::Goal::Run);
      report(File);
      if (File.IsGated && !File.Declarations.Problem.empty())
        Findings.Errors.push_back("cannot list the declarations of " + displayPath(File.Doc.Path) +
                                  ": " + File.Declarations.Problem);
      if (File.IsGated)
        Gated.push_back({&File.Doc, File.Declarations.All, standingExamples(File)});
    }
    applyGates(Gated, Asked.Coverage, Findings);
    llvm::StringSet<> Untouched;
    for (const CaseFile &File : Files)
      if (File.IsUntouched)
        Untouched.insert(File.Doc.Path);
    std::erase_if(Findings.Misses,
                  [&](const Remark &Note) { return Untouched.contains(Note.Where.File); });
    if (Gated.empty() && !Asked.Wanted.Changed &&
        llvm::any_of(Asked.Paths, [](const std::string &Path) { return isDirectory(Path); }) &&
        llvm::all_of(Files, [](const CaseFile &File) { return File.Cases.empty(); }))
      Findings.Errors.emplace_back(
          !Findings.Unchecked.empty()
              ? "no example was checked"
              : "no examples found; an example is a comment line that starts with '>> '");
    return Error::success();
  }

  static std::vector<const Example *> standingExamples(const CaseFile &File) {
    std::vector<const Example *> Standing;
    for (const Case &Subject : File.Cases)
      if (Subject.IsSelected
              ? Subject.Settled->State == Status::Passed || Subject.Settled->State == Status::Listed
              : Subject.KnownFailures.empty() &&
                    !(Subject.Settled && Subject.Settled->State == Status::Skipped))
        Standing.push_back(Subject.TheExample);
    return Standing;
  }

  void report(const CaseFile &File) {
    Report &Findings = Done.Findings;
    llvm::append_range(Findings.Warnings, File.Doc.Warnings);
    llvm::append_range(Findings.Unchecked, File.Doc.Unchecked);
    llvm::append_range(Findings.StrictFaults, File.strictFaults());
    size_t First = Findings.Results.size();
    auto &Inputs = Done.Inputs[File.Doc.Path];
    std::set<std::string> Others;
    for (const Case &Subject : File.Cases) {
      if (!Subject.IsSelected || !Subject.Settled)
        continue;
      Findings.Results.push_back({*Subject.TheExample, *Subject.Settled});
      Findings.Results.back().Subject.Asks.CompileOnly |=
          Subject.BorrowsNames || Asked.Aim == Request::Goal::Build;
      // An emitted example was built, but has not run.
      if (Verdict &Last = Findings.Results.back().Outcome;
          Asked.Aim > Request::Goal::Build && Last.State == Status::Passed)
        Last.State = Status::Listed;
      Others.merge(inputsOf(File, Subject));
      if (!Subject.Units.empty())
        Inputs.insert(Subject.Units.front().Base->Dependencies);
      if (Subject.Entry)
        Inputs.insert({Subject.Entry->Program, &Subject.Entry->Program->Inputs});
    }
    Inputs.insert(std::make_shared<const Strings>(Others.begin(), Others.end()));
    std::vector<const Result *> Differing;
    for (const Result &Checked : ArrayRef(Findings.Results).drop_front(First))
      if (Asked.PlanUpdates && Checked.Outcome.failed() && !Checked.Outcome.Differences.empty())
        Differing.push_back(&Checked);
    if (!Differing.empty())
      Done.Updates.push_back(planUpdate(
          File.Doc, Differing, [&](StringRef Tag) { return Tree.runnerFor(File.Doc.Path, Tag); }));
  }

  const Request &Asked;
  Journal &Log;
  Project Tree;
  Baselines Recorded;
  Strings Paths;
  CaseFiles Files;
  bool HasNames = false;
  Outcome Done;
  Workers Pool;
};

} // namespace

Expected<Outcome> check(const Request &Asked, Journal &Log) { return Checker(Asked, Log).run(); }

} // namespace docproof

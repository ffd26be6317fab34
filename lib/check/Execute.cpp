#include "lib/check/Execute.h"

#include "lib/build/Explain.h"
#include "lib/run/Run.h"

namespace docproof {
namespace {

class Executor {
public:
  Executor(const Request &Asked, const Project &Tree, const BuildServices &Services,
           PartStore &Parts)
      : Asked(Asked), Tree(Tree), Services(Services),
        Build(
            Services, Parts,
            [this, &Tree](const Unit &Subject) {
              const Owner &Of = Owners.at(&Subject);
              return Tree.libraryFor(*Of.File, *Of.TheCase->TheExample);
            },
            [this](std::vector<Built> Group) { receive(std::move(Group)); }) {}

  Error run(CaseFiles &Files, Outliner &Names) {
    Units All;
    std::vector<Owner> ForRunners;
    for (CaseFile &File : Files)
      for (Case &Subject : File.Cases) {
        if (!Subject.IsSelected)
          continue;
        if (Asked.Aim == Request::Goal::Build && !Subject.Settled && Subject.Units.empty())
          Subject.Settled = Verdict::skip(Reason::Directive, "--no-run");
        if (Subject.Settled) {
          noteOutcome(Subject, *Subject.Settled);
          continue;
        }
        Subject.Verdicts.resize(std::max<size_t>(Subject.Units.size(), 1));
        Total += Subject.Verdicts.size();
        if (Subject.Units.empty())
          ForRunners.push_back({&File.Doc, &Subject, 0});
        for (auto [Index, Code] : llvm::enumerate(Subject.Units)) {
          Owners[&Code] = {&File.Doc, &Subject, Index};
          All.push_back(&Code);
        }
      }
    Services.Log.progress(0, Total);
    Build.start(All, Asked.Isolated);
    Names.fillIdleTime();
    Error Failure = Services.Pool.finish();
    Build.saveCache();
    // Runners may write anywhere, so nothing else goes on meanwhile.
    return Failure || Asked.Aim != Request::Goal::Run ? std::move(Failure) : runRunners(ForRunners);
  }

private:
  struct Owner {
    const Document *File;
    Case *TheCase;
    size_t Slot;
  };

  void noteOutcome(const Case &Subject, const Verdict &Outcome) {
    // A plain block that does not compile may yet be excused.
    bool IsFinal = !Subject.TheExample->IsPlain ||
                   (Outcome.Why != Reason::Compile && Outcome.Why != Reason::Fragment);
    if (Asked.FailFast && Outcome.failed() && !isExcused(Outcome, Subject.KnownFailures) &&
        IsFinal) {
      IsStopped = true;
      Build.cancel();
    }
  }

  void record(const Owner &Of, Verdict Outcome) {
    assert(!Of.TheCase->Verdicts[Of.Slot] && "a unit gets one verdict");
    noteOutcome(*Of.TheCase, Outcome);
    Of.TheCase->Verdicts[Of.Slot] = std::move(Outcome);
    Services.Log.progress(++Done, Total);
  }

  void receive(std::vector<Built> Group) {
    auto Queue = std::make_shared<std::pair<std::atomic<size_t>, std::vector<Owner>>>();
    for (Built &Outcome : Group) {
      const Owner &Of = Owners.at(Outcome.Subject);
      if (!Outcome.Entry) {
        record(Of, explainBuild(*Of.TheCase->TheExample, Outcome));
        continue;
      }
      Of.TheCase->Entry = std::move(Outcome.Entry);
      if (Asked.Aim == Request::Goal::Run)
        Queue->second.push_back(Of);
      else
        record(Of, {});
    }
    // Any idle worker can join in, with a server of its own.
    for (size_t Worker = 0; Worker < std::min<size_t>(Services.Pool.size(), Queue->second.size());
         ++Worker)
      Services.Pool.add([this, Queue] { return runQueue(Queue->first, Queue->second); });
  }

  Error runQueue(std::atomic<size_t> &Next, ArrayRef<Owner> Queue) {
    Session Server(Services.Folder);
    for (size_t I = Next++; I < Queue.size() && !IsStopped; I = Next++) {
      Journal::Timer Timing(Services.Log, "run");
      const Case &Subject = *Queue[I].TheCase;
      Expected<Conditions> Under = conditionsFor(*Subject.TheExample, *Queue[I].File, Asked, Tree);
      Expected<Verdict> Outcome =
          Under ? runExample(*Subject.TheExample, Subject.Entry.value_or(EntryPoint()), *Under,
                             Server)
                : Under.takeError();
      if (!Outcome)
        return Outcome.takeError();
      record(Queue[I], std::move(*Outcome));
    }
    return Error::success();
  }

  Error runRunners(ArrayRef<Owner> All) {
    for (const Owner &Of : All) {
      if (IsStopped)
        break;
      Journal::Timer Timing(Services.Log, "runners");
      const Example &Subject = *Of.TheCase->TheExample;
      Expected<Conditions> Under = conditionsFor(Subject, *Of.File, Asked, Tree);
      Expected<Verdict> Outcome =
          Under ? runWithRunner(Subject, *Under, Asked.KeepFiles) : Under.takeError();
      if (!Outcome)
        return Outcome.takeError();
      record(Of, std::move(*Outcome));
    }
    return Error::success();
  }

  const Request &Asked;
  const Project &Tree;
  const BuildServices &Services;
  std::map<const Unit *, Owner> Owners;
  size_t Total = 0;
  std::atomic<size_t> Done = 0;
  std::atomic<bool> IsStopped = false;
  Builder Build;
};

} // namespace

void prepareLibraries(const CaseFiles &Files, const Project &Tree, const BuildServices &Services,
                      PartStore &Parts) {
  std::vector<const Document *> Users;
  for (const CaseFile &File : Files)
    if (!File.Cases.empty() && std::ranges::all_of(File.Cases, &Case::IsSelected))
      Users.push_back(&File.Doc);
  Services.Pool.addAhead([&Tree, &Services, &Parts, Users] {
    llvm::StringSet<> Origins;
    for (const Document *File : Users) {
      // Whatever goes wrong here matters only if the examples still use the library.
      auto Whole = usedLibraryBefore(Services, File->Path)
                       ? llvm::expectedToStdOptional(Tree.libraryFor(*File, File->Examples.front()))
                       : std::nullopt;
      if (!Whole || !Origins.insert((*Whole)->Origin).second)
        continue;
      LibrarySources Others = (*Whole)->Sources;
      std::erase_if(Others, [&](const LibrarySource &Source) {
        return Source.Path == File->Path || !Source.Problem.empty();
      });
      llvm::consumeError(Parts.takeUnclaimed(Others, SourceMode::MayUseBuild));
    }
    return Error::success();
  });
}

Error execute(CaseFiles &Files, const Request &Asked, const Project &Tree,
              const BuildServices &Services, PartStore &Parts, Outliner &Names) {
  return Executor(Asked, Tree, Services, Parts).run(Files, Names);
}

Expected<Conditions> conditionsFor(const Example &Subject, const Document &File,
                                   const Request &Asked, const Project &Tree) {
  const Config &Settings = *File.Settings;
  Expected<Strings> Emulator = Subject.Runner.empty() ? Tree.emulatorFor(File) : Strings();
  if (!Emulator)
    return Emulator.takeError();
  return Conditions{Subject.Asks.Timeout.value_or(Settings.Timeout),
                    Settings.MaxOutput,
                    Settings.MaxMemory,
                    Settings.WorkingDirectory,
                    Asked.Seed,
                    Settings.Files,
                    std::move(*Emulator)};
}

/// Those of all its units, so that a known failure in one does not hide a new one in another.
static std::vector<unsigned> allFailedSteps(const Case &Done) {
  std::set<unsigned> Steps;
  for (const std::optional<Verdict> &Outcome : Done.Verdicts) {
    if (!Outcome || !Outcome->failed())
      continue;
    Steps.insert(Outcome->FailedSteps.begin(), Outcome->FailedSteps.end());
    if (Outcome->Why != Reason::Output)
      Steps.insert(Done.TheExample->Steps.size() + 1);
  }
  return {Steps.begin(), Steps.end()};
}

Verdict verdictOf(const Case &Done) {
  if (Done.Settled)
    return *Done.Settled;
  const Verdict *First = nullptr;
  size_t Failures = 0;
  for (const std::optional<Verdict> &Outcome : Done.Verdicts)
    if (Outcome && Outcome->failed() &&
        (Failures++ == 0 || Outcome->Where.Line < First->Where.Line))
      First = &*Outcome;
  if (First) {
    Verdict Result = *First;
    if (Failures > 1)
      Result.Differences.clear();
    if (Failures > 1 && Result.Why == Reason::Output)
      Result.FailedSteps = allFailedSteps(Done);
    for (const std::optional<Verdict> &Other : Done.Verdicts)
      if (Other && &*Other != First)
        llvm::append_range(Result.Particulars, Other->Particulars);
    return Result;
  }
  if (Done.Verdicts.empty() ||
      llvm::is_contained(
          llvm::map_range(Done.Verdicts, [](const auto &Outcome) { return Outcome.has_value(); }),
          false))
    return Verdict::skip(Reason::FailFast, "not run after the first failure");
  return Done.Verdicts.front().value_or(Verdict());
}

} // namespace docproof

#include "lib/build/Builder.h"

#include "lib/build/Batches.h"
#include "lib/build/Blame.h"
#include "lib/build/BrokenTemplate.h"

namespace docproof {

Builder::Builder(const BuildServices &Services, PartStore &Parts, LibraryLookup FindLibrary,
                 Delivery Deliver)
    : Services(Services), Deliver(std::move(Deliver)), Runtimes(Services, Services.Store),
      Link(Services, Runtimes, Parts,
           [this, Find = std::move(FindLibrary)](const Unit &Subject) {
             return Find(*original(&Subject));
           }),
      Stored(Services), Standard(Services), Precompiled(Services) {}

const Unit *Builder::original(const Unit *Subject) {
  std::scoped_lock Lock(Mutex);
  auto Found = Originals.find(Subject);
  return Found == Originals.end() ? Subject : Found->second;
}

void Builder::start(const Units &All, bool Isolated) {
  Units Fresh;
  std::vector<Built> Failed;
  std::map<std::pair<Digest, Digest>, std::pair<Units, Shifts>> ByObject;
  for (const Unit *Member : All) {
    std::optional<UnitCache::Record> Cached =
        Isolated || Member->Caching.LooksForFiles ? std::nullopt : Stored.find(*Member);
    if (!Cached) {
      Fresh.push_back(Member);
    } else if (!Cached->Errors.empty()) {
      Failed.push_back({Member, Cached->Errors});
    } else {
      auto &[Members, Moved] = ByObject[{Cached->Object, Member->Base->Family}];
      Members.push_back(Member);
      Moved[Member] = static_cast<int>(Member->FirstLine - Cached->FirstLine);
    }
  }
  Services.Log.remark(Twine(All.size() - Fresh.size()) + " of " + counted(All.size(), "unit") +
                      " found in the cache");
  std::vector<Units> Batches = makeBatches(Fresh, Services.Pool.size(), Isolated);
  bool IsAfterEdit = Stored.noteFiles(Fresh);
  for (const Units &Batch : Batches)
    Precompiled.expect(*Batch.front());
  for (const Units &Batch : Batches)
    Services.Pool.add([this, Batch] { return compile(Batch); });
  prepareRuntimes(Fresh);
  // Each takes as long as a few compiles.
  constexpr size_t MostPrecompiled = 2;
  // A comment that gains a line is as bad as an edit to code for the examples that see line numbers.
  bool AreMostRebuilt = Fresh.size() > 1 && 2 * Fresh.size() > All.size();
  for (const Units &Batch : ArrayRef(Batches).take_front(IsAfterEdit ? MostPrecompiled : 0))
    Services.Pool.addSpare(
        [this, Batch, IsCodeEdited = AreMostRebuilt || !Stored.knowsContextOf(*Batch.front())] {
          Precompiled.makeForLater(Batch, IsCodeEdited);
          return Error::success();
        });
  for (auto &[Key, Group] : ByObject)
    Services.Pool.add([this, Object = Key.first, Group = std::move(Group)] {
      return reuse(Object, Group.first, Group.second);
    });
  Deliver(std::move(Failed));
}

/// A worker that has no compile gets ready what the links will wait for.
void Builder::prepareRuntimes(const Units &Fresh) {
  llvm::StringSet<> Families;
  for (const Unit *Member : Fresh)
    if (Member->Runs && Families.insert(Member->Base->Family).second)
      Services.Pool.add([this, Member] {
        // The link that needs it reports a failure.
        llvm::consumeError(Runtimes.objectFor(Member->Base->Tools.With).takeError());
        return Error::success();
      });
}

void Builder::schedule(Units Batch) {
  if (Batch.empty())
    return;
  Precompiled.expect(*Batch.front());
  Services.Pool.add([this, Batch = std::move(Batch)] { return compile(Batch); });
}

void Builder::split(const Units &Batch) {
  auto [First, Second] = halve(Batch);
  schedule(std::move(First));
  schedule(std::move(Second));
}

Error Builder::reuse(const Digest &Object, const Units &Members, const Shifts &Moved) {
  if (std::optional<CompiledObject> Found = Stored.load(Object))
    return link(*Found, Members, Moved);
  schedule(Members);
  return Error::success();
}

Expected<Compilation> Builder::compileQuickly(const Units &Batch) {
  PrecompiledHeader Header = Precompiled.find(Batch);
  Expected<Compilation> Done = compileUnits(Services, Batch, Header.Path);
  // Compilers have faults of their own with precompiled headers, which show inside other headers.
  if (!Done || Done->Object || Header.Path.empty() ||
      (Header.IsExact && llvm::all_of(Done->Errors, [&](const CompileError &Problem) {
         return llvm::any_of(
             Batch, [&](const Unit *Member) { return isWrittenIn(*Member, Problem.Where); });
       })))
    return Done;
  Done = compileUnits(Services, Batch, "");
  if (Done && Done->Object)
    Precompiled.giveUp(Header);
  return Done;
}

Error Builder::compile(const Units &Batch) {
  if (IsCancelled)
    return Error::success();
  Strings Files;
  for (const Unit *Member : Batch)
    if (std::string File = displayPath(Member->OnError.Written.back().File);
        !llvm::is_contained(Files, File))
      Files.push_back(std::move(File));
  Services.Log.remark("building " + counted(Batch.size(), "example") + " of " +
                      llvm::join(Files, ", ") + (Batch.size() == 1 ? " alone" : " together"));
  Expected<Compilation> Done = compileQuickly(Batch);
  if (!Done)
    return Done.takeError();
  if (!Done->Object)
    return evict(Batch, Done->Errors);
  if (Batch.size() > 1 && hidesWhoUsesWhat(Done->Object->Bytes)) {
    for (const Unit *Member : Batch)
      schedule({Member});
    return Error::success();
  }
  // GCC initialises a template's static members last, after steps that run at start-up.
  const Unit &First = *Batch.front();
  Expected<bool> Leaks = Batch.size() == 1 && (!First.Batching.RunsAtStart || First.Base->IsClang)
                             ? false
                             : leaksInitializers(Batch, *Done->Object);
  if (!Leaks)
    return Leaks.takeError();
  if (*Leaks && Batch.size() == 1) {
    Deliver({{original(&First),
              {{.Message = "a template's static member would be initialised after the steps that "
                           "use it; move the example's definitions before its variables",
                .IsRefusal = true}}}});
    return Error::success();
  }
  if (*Leaks) {
    Services.Log.remark("one example's static initialiser would run for the others");
    split(Batch);
    return Error::success();
  }
  Units Keys;
  for (const Unit *Member : Batch)
    Keys.push_back(original(Member));
  Error Failure = link(*Done->Object, Batch, {});
  // Last, as the examples can run meanwhile.
  Stored.addObject(Keys, *Done->Object, Done->Read);
  return Failure;
}

/// Whether the object's start-up could do more than a unit's would alone. A unit whose own
/// variables need an initialiser is alone already.
Expected<bool> Builder::leaksInitializers(const Units &Batch, const CompiledObject &Object) {
  Symbols StartUp = findStartUp(Object.Bytes);
  if (contextsOf(Batch).size() > 1)
    return !StartUp.empty();
  if (!hasTemplateStatic(StartUp))
    return false;
  Expected<Compilation> Bare = compileContext(Services, Batch);
  if (!Bare)
    return Bare.takeError();
  if (!Bare->Object)
    return true;
  for (const std::string &Name : findStartUp(Bare->Object->Bytes))
    StartUp.erase(Name);
  return hasTemplateStatic(StartUp);
}

/// Once one error in a template has failed two compiles, all its other users are looked for at once.
Error Builder::blameFellowUsers(const Units &Batch, std::vector<CompileErrors> &Blamed) {
  constexpr size_t FewestWorthIt = 4;
  for (size_t I = 0; I < Batch.size() && Batch.size() >= FewestWorthIt && Batch[I]->Runs; ++I) {
    if (Blamed[I].empty() || Blamed[I].front().Via.empty() || findRemedy(*Batch[I], Blamed[I]))
      continue;
    CompileError Fault = Blamed[I].front();
    if (std::scoped_lock Lock(Mutex);
        ++Faults[{Fault.Where.File, Fault.Where.Line, Fault.Message}] != 2)
      continue;
    Expected<Units> Fellows = findFellowUsers(Services, Batch, *Batch[I], Fault);
    if (!Fellows)
      return Fellows.takeError();
    for (auto [Other, Own] : llvm::zip(Batch, Blamed))
      if (Own.empty() && llvm::is_contained(*Fellows, Other))
        Own = {{Fault.Where,
                Fault.Message,
                {{Other->OnError.Written.front().File, Other->FirstLine, 1}}}};
    // Another batch may have more of them.
    if (std::scoped_lock Lock(Mutex); !Fellows->empty())
      Faults[{Fault.Where.File, Fault.Where.Line, Fault.Message}] = 1;
    break;
  }
  return Error::success();
}

Error Builder::evict(const Units &Batch, const CompileErrors &Errors) {
  assert(!Errors.empty() && "a compile that fails has an error to show");
  std::vector<CompileErrors> Blamed =
      Batch.size() == 1 ? std::vector<CompileErrors>(1, Errors) : blame(Batch, Errors);
  if (llvm::all_of(Blamed, [](const CompileErrors &Own) { return Own.empty(); }))
    return handleUnplaced(Batch, Errors);

  if (Error Failure = blameFellowUsers(Batch, Blamed))
    return Failure;

  bool IsMixed = llvm::any_of(
      Batch, [&](const Unit *Member) { return Member->Base->Kin != Batch.front()->Base->Kin; });
  bool HasErrorInLibrary = llvm::any_of(llvm::zip(Batch, Blamed), [](const auto &Pair) {
    return llvm::any_of(std::get<1>(Pair), [&](const CompileError &Error) {
      return !isWrittenIn(*std::get<0>(Pair), Error.Where);
    });
  });
  Units Rest;
  std::map<StringRef, Units> Suspects;
  std::map<std::optional<Remedy>, Units> Retried;
  std::vector<Built> Failed;
  bool IsFirst = true;
  bool IsMisdeclared = false;
  for (auto [Member, Own] : llvm::zip(Batch, Blamed)) {
    // A compiler reports some errors only once, so the one that this step asks for may have gone to an earlier unit.
    bool IsDoubtful = !Own.empty() && !std::exchange(IsFirst, false) && Member->OnError.Rejection &&
                      findWrongRejection(*Member, Own);
    // A template reports its error only once, so a block that seems a mere fragment may have lost one.
    IsDoubtful |= HasErrorInLibrary && Member->OnError.MayBeFragment && Batch.size() > 1 &&
                  llvm::all_of(Own, [&](const CompileError &Error) {
                    return isWrittenIn(*Member, Error.Where);
                  });
    // In C, GCC goes on with a prototype that it has rejected, and holds the later units to that.
    IsDoubtful |= IsMisdeclared;
    IsMisdeclared |=
        !IsDoubtful && !Member->Base->IsClang && llvm::any_of(Own, [](const CompileError &Error) {
          return Error.Message.starts_with("conflicting type");
        });
    if (Own.empty() || IsDoubtful) {
      Rest.push_back(Member);
    } else if (IsMixed) {
      Suspects[Member->Base->Kin].push_back(Member);
    } else if (Batch.size() > 1 && Standard.mayClashWithMacro(*Member)) {
      schedule({Member});
    } else if (!retry(*Member, Own, Retried)) {
      Own.resize(std::min<size_t>(Own.size(), MostErrorsKept));
      if (!Own.front().Where.File.empty())
        Stored.addErrors(*original(Member), Own);
      Failed.push_back({original(Member), std::move(Own)});
    }
  }
  schedule(std::move(Rest));
  for (auto &[Kin, Members] : Suspects)
    schedule(std::move(Members));
  for (const auto &[How, Members] : Retried) {
    Services.Log.remark("trying " + counted(Members.size(), "example") + " again with " +
                        (!How                        ? "another reading"
                         : How == Remedy::NameFields ? "fields reached by name"
                                                     : "all standard headers"));
    for (Units &Next : makeBatches(Members, 1, /*Isolated=*/false))
      schedule(std::move(Next));
  }
  Deliver(std::move(Failed));
  return Error::success();
}

Error Builder::handleUnplaced(const Units &Batch, const CompileErrors &Errors) {
  Services.Log.remark("no example owns this error: " + Errors.front().Message);
  if (contextsOf(Batch).size() <= 1) {
    Expected<Compilation> Bare = compileContext(Services, Batch);
    if (!Bare)
      return Bare.takeError();
    if (!Bare->Errors.empty()) {
      std::vector<Built> Failed;
      for (const Unit *Member : Batch) {
        Failed.push_back({original(Member), {Bare->Errors.front()}});
        if (!Bare->Errors.front().Where.File.empty())
          Stored.addErrors(*original(Member), Failed.back().Errors);
      }
      Deliver(std::move(Failed));
      return Error::success();
    }
  }
  split(Batch);
  return Error::success();
}

std::optional<Builder::Remedy> Builder::findRemedy(const Unit &Failed,
                                                   const CompileErrors &Errors) {
  if (!Failed.Prologue.NamesAllFields && llvm::any_of(Errors, isAboutBindings))
    return Remedy::NameFields;
  if (!Failed.Prologue.HasAllHeaders && Standard.mayLackHeader(Failed, Errors))
    return Remedy::AllHeaders;
  return std::nullopt;
}

const Unit *Builder::replace(const Unit &Failed, Unit Next, CompileErrors Errors) {
  const Unit *First = original(&Failed);
  std::scoped_lock Lock(Mutex);
  const Unit *Kept = &Retries.emplace_back(std::move(Next));
  Originals[Kept] = First;
  Earlier[Kept] = std::move(Errors);
  return Kept;
}

/// Adds the unit to try next. If there is none, it leaves in \p Errors the ones to report.
bool Builder::retry(const Unit &Failed, CompileErrors &Errors,
                    std::map<std::optional<Remedy>, Units> &Into) {
  Complaint Said = complaintAbout(Failed, Errors);
  if (Failed.OnError.Reread && Failed.OnError.Reread->contains(Said.Where)) {
    std::scoped_lock Lock(Mutex);
    Errors = Earlier.at(&Failed);
    return false;
  }
  std::optional<Remedy> How = findRemedy(Failed, Errors);
  std::optional<Unit> Next = How                    ? Failed
                             : Failed.OnError.Retry ? Failed.OnError.Retry(Said)
                                                    : std::optional<Unit>();
  if (!Next || Next->Refusal)
    return false;
  if (How)
    Next->OnError.Reread.reset();
  Next->Prologue.NamesAllFields = Failed.Prologue.NamesAllFields || How == Remedy::NameFields;
  Next->Prologue.HasAllHeaders = Failed.Prologue.HasAllHeaders || How == Remedy::AllHeaders;
  Into[How].push_back(replace(Failed, std::move(*Next), Errors));
  return true;
}

Error Builder::link(const CompiledObject &Object, const Units &Members, const Shifts &Moved) {
  Units Runners;
  std::vector<Built> Done;
  for (const Unit *Member : Members)
    Member->Runs ? Runners.push_back(Member) : Done.push_back({original(Member)});
  Deliver(std::move(Done));
  if (Runners.empty() || IsCancelled)
    return Error::success();

  Expected<std::vector<Linked>> Programs = Link.link(Object, Runners);
  if (!Programs)
    return Programs.takeError();
  llvm::StringMap<unsigned> Indices;
  for (auto [Index, Id] : llvm::enumerate(Object.Entries))
    Indices[Id] = Index;
  Units Doubtful;
  for (const Linked &Outcome : *Programs) {
    if (!Outcome.Program && Outcome.Failure.MayBeAnothers && Object.Entries.size() > 1) {
      llvm::append_range(Doubtful, Outcome.Members);
      continue;
    }
    std::vector<Built> Group;
    for (const Unit *Member : Outcome.Members) {
      Built &Next = Group.emplace_back(Built{original(Member)});
      assert(Indices.contains(Member->Id) && "otherwise another example would run in its place");
      if (Outcome.Program)
        Next.Entry = {Outcome.Program, Indices.lookup(Member->Id),
                      Moved.contains(Member) ? Moved.at(Member) : 0, Member->Prologue.HasProperty};
      else
        Next.Unlinked = Outcome.Failure;
    }
    Deliver(std::move(Group));
  }
  split(Doubtful);
  return Error::success();
}

} // namespace docproof

#include "lib/build/Needs.h"

#include "lib/support/Workers.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace docproof {
namespace {

using Files = llvm::SetVector<const ObjectFile *>;

void addMissing(SourceObjects &Into, const SourceObjects &More) {
  for (const SourceObject *Each : More)
    if (!llvm::is_contained(Into, Each))
      Into.push_back(Each);
}

/// The parts of libraries that some code brings in. Like a linker, it follows every reference of
/// a file, whether or not that code can be reached.
class PartSet {
public:
  PartSet(const LinkInputs &From, const LinkFindings &Known) : From(From), Known(Known) {}

  const ObjectFile *definerOf(StringRef Symbol) const {
    if (From.Examples.Defined.contains(Symbol))
      return nullptr;
    for (const ObjectFile *Each : Known.AlwaysLinked)
      if (Each->Defined.contains(Symbol))
        return Each;
    return From.Libraries.findDefinition(Symbol, Known.Libraries);
  }

  void addAlwaysLinked(const SourceObjects &Sources) {
    All.insert(Known.AlwaysLinked.begin(), Known.AlwaysLinked.end());
    for (const ObjectFile *Each : Known.AlwaysLinked)
      addReferences(*Each, Sources);
  }

  void addSymbol(StringRef Symbol, const SourceObjects &Sources) {
    size_t Done = All.size();
    take(Symbol, Sources);
    for (; Done < All.size(); ++Done)
      for (const auto &Each : All[Done]->Referenced)
        if (!Each.second.IsWeak)
          take(Each.first(), Sources);
  }

  void addReferences(const ObjectFile &File, const SourceObjects &Sources) {
    for (const auto &Each : File.Referenced)
      if (!Each.second.IsWeak)
        addSymbol(Each.first(), Sources);
  }

  Files All;

private:
  void take(StringRef Symbol, const SourceObjects &Sources) {
    if (const ObjectFile *Part = definerOf(Symbol); Part && !docproof::definerOf(Symbol, Sources))
      All.insert(Part);
  }

  const LinkInputs &From;
  const LinkFindings &Known;
};

/// All that linking the whole object with \p Sources brings in.
Files partsOfWhole(const LinkInputs &From, const LinkFindings &Known,
                   const SourceObjects &Sources) {
  PartSet Parts(From, Known);
  Parts.addAlwaysLinked(Sources);
  Parts.addReferences(From.Examples, Sources);
  for (const SourceObject *Each : Sources)
    Parts.addReferences(*Each->Object, Sources);
  return std::move(Parts.All);
}

/// The parts for what is linked whichever examples are, such as their file's own code.
PartSet partsOfContext(const LinkInputs &From, const LinkFindings &Known) {
  const ObjectFile &File = From.Examples;
  llvm::DenseSet<unsigned> Entries;
  for (const auto &Each : File.Entries)
    Entries.insert(Each.second);
  std::vector<unsigned> Always;
  for (const auto &Each : File.Defined)
    if (!Each.second.IsWeak && !Each.first().contains(ExamplePrefix))
      Always.push_back(Each.second.Section);
  PartSet Parts(From, Known);
  Parts.addAlwaysLinked(From.Given);
  for (unsigned Each : File.sectionsReachedFrom(Always, Entries))
    for (const std::string &Symbol : File.Sections[Each].Undefined)
      if (!File.Referenced.lookup(Symbol).IsWeak)
        Parts.addSymbol(Symbol, From.Given);
  // Only the unwind tables refer to it.
  Parts.addSymbol("__gxx_personality_v0", From.Given);
  return Parts;
}

/// What one unit would be linked with alone.
class Needs {
public:
  Needs(const LinkInputs &From, const LinkPlan &Tried, const LinkFindings &Known,
        const Unit &Member, PartSet Common)
      : Parts(std::move(Common)), From(From), Tried(Tried), Known(Known), Member(Member) {}

  Error follow() {
    const ObjectFile &Examples = From.Examples;
    if (!Examples.Entries.contains(Member.Id))
      return makeError("cannot find the code of an example in " + Examples.Path);
    for (const SourceObject *Each : From.Given)
      add(Each);
    reach(Examples, Examples.Roots);
    reach(Examples, Examples.Entries.lookup(Member.Id));
    for (const std::string &Symbol : Known.Unplaced)
      resolve(Symbol, /*Asker=*/nullptr);
    for (size_t Started = 0; !Pending.empty() || Started < Parts.All.size();) {
      for (; Started < Parts.All.size(); ++Started)
        reach(*Parts.All[Started], Parts.All[Started]->Roots);
      if (Pending.empty())
        break;
      auto [File, Index] = Pending.pop_back_val();
      reach(*File, File->Sections[Index].Sections);
      for (const std::string &Symbol : File->Sections[Index].Undefined)
        resolve(Symbol, File);
    }
    for (const auto &[Symbol, Library] : WantedByExample)
      if (!Dependencies.contains(Library))
        Unresolved.insert(Symbol);
    Seen = {};
    return Error::success();
  }

  SourceObjects Sources;
  std::set<std::string> Dependencies;
  PartSet Parts;
  Symbols Unresolved;
  /// Why a source that may define them is of no use.
  std::string Problem;

private:
  void reach(const ObjectFile &File, ArrayRef<unsigned> Sections) {
    for (unsigned Each : Sections)
      if (Seen.insert({&File, Each}).second)
        Pending.emplace_back(&File, Each);
  }

  void add(const SourceObject *Source) {
    Sources.push_back(Source);
    reach(*Source->Object, Source->Object->Roots);
    Parts.addReferences(*Source->Object, Sources);
  }

  void resolve(const std::string &Symbol, const ObjectFile *Asker) {
    if (const ObjectFile *Definer = findDefiner(Symbol, Asker))
      reach(*Definer, Definer->Defined.lookup(Symbol).Section);
  }

  const ObjectFile *findDefiner(const std::string &Symbol, const ObjectFile *Asker) {
    if (From.Examples.Defined.contains(Symbol))
      return &From.Examples;
    if (const SourceObject *Own = definerOf(Symbol, Sources))
      return &*Own->Object;
    if (Asker && Asker->Referenced.lookup(Symbol).IsWeak)
      return nullptr;
    // A dependency, or a source added for another unit, hides from the linker that it is missing.
    const ObjectFile *Part = Parts.definerOf(Symbol);
    const SourceObject *Hiding = definerOf(Symbol, Tried.Sources);
    bool IsMissing = Known.Missing.contains(Symbol) ||
                     (Part ? Part == From.Libraries.findDefinition(Symbol, Tried.Dependencies)
                           : Hiding && !Hiding->Object->Defined.lookup(Symbol).IsWeak);
    if (IsMissing) {
      // A failure to list the sources is reported by the search that ran first.
      Supply Found =
          llvm::expectedToStdOptional(From.FindSupply(Member, Symbol)).value_or(Supply());
      if (Found.Dependency.empty())
        return takeSource(Symbol, Found.Source);
      // What only an example asks for may be the project's own, and the library an old copy of it.
      if (Asker == &From.Examples && !Found.IsForOwnFile)
        WantedByExample[Symbol] = Found.Dependency;
      else
        Dependencies.insert(Found.Dependency);
    }
    Parts.addSymbol(Symbol, Sources);
    return Part;
  }

  const ObjectFile *takeSource(const std::string &Symbol, const SourceObject *Found) {
    if (Found && Found->Object) {
      add(Found);
      return &*Found->Object;
    }
    Unresolved.insert(Symbol);
    Problem = Found ? Found->Problem : Problem;
    return nullptr;
  }

  const LinkInputs &From;
  const LinkPlan &Tried;
  const LinkFindings &Known;
  const Unit &Member;
  /// Symbols, and the dependencies that have them.
  std::map<std::string, std::string> WantedByExample;
  llvm::DenseSet<std::pair<const ObjectFile *, unsigned>> Seen;
  llvm::SmallVector<std::pair<const ObjectFile *, unsigned>> Pending;
};

/// Those of \p All that could change a program which does not need them: they act unasked, or
/// define a symbol that has another definition or that code can do without.
Files findNoticeable(const ObjectFile &Examples, const Files &All) {
  llvm::StringMap<unsigned> Claims;
  auto Count = [&](const ObjectFile &File) {
    for (StringRef Symbol : File.Defined.keys())
      ++Claims[Symbol];
    for (const auto &Each : File.Referenced)
      Claims[Each.first()] += Each.second.IsWeak;
  };
  Count(Examples);
  for (const ObjectFile *Each : All)
    Count(*Each);
  Files Noticeable;
  for (const ObjectFile *File : All)
    if (File->ActsUnasked || llvm::any_of(File->Defined, [&](const auto &Each) {
          return !Each.second.IsWeak && Each.first() != "main" && Claims[Each.first()] > 1;
        }))
      Noticeable.insert(File);
  return Noticeable;
}

Files filesOf(const Needs &Need) {
  Files All = Need.Parts.All;
  for (const SourceObject *Each : Need.Sources)
    All.insert(&*Each->Object);
  return All;
}

/// The object's references to parts that are not \p Wanted, if one of those is \p Noticeable.
Strings findHidden(const LinkInputs &From, const LinkFindings &Known, const SourceObjects &Sources,
                   const Files &Wanted, const Files &Noticeable) {
  if (llvm::all_of(partsOfWhole(From, Known, Sources), [&](const ObjectFile *Part) {
        return Wanted.contains(Part) || !Noticeable.contains(Part);
      }))
    return {};
  Strings Hidden;
  for (const auto &Each : From.Examples.Referenced)
    if (const ObjectFile *Part = From.Libraries.findDefinition(Each.first(), Known.Libraries);
        Part && !Wanted.contains(Part) && !Each.second.IsWeak && !definerOf(Each.first(), Sources))
      Hidden.push_back(Each.first().str());
  llvm::sort(Hidden);
  return Hidden;
}

/// A shared library that was built from the examples' own source constructs its variables too.
/// Unless each side has its own, both construct and destroy the same object.
Strings findConstructedTwice(const LinkInputs &From, const LinkFindings &Known) {
  llvm::DenseSet<unsigned> AtStart = From.Examples.sectionsReachedFrom(From.Examples.Roots);
  Strings Variables;
  for (const auto &Each : From.Examples.Defined)
    if (!Each.second.IsWeak && Each.second.IsVariable && AtStart.contains(Each.second.Section))
      if (const ObjectFile *Part = From.Libraries.findDefinition(Each.first(), Known.Libraries);
          Part && Part->IsShared)
        Variables.push_back(Each.first().str());
  llvm::sort(Variables);
  return Variables;
}

Expected<std::vector<Needs>> followAll(const LinkInputs &From, const LinkPlan &Tried,
                                       const LinkFindings &Known) {
  PartSet Common = partsOfContext(From, Known);
  std::vector<Needs> Needed;
  for (const Unit *Each : Tried.Members)
    Needed.emplace_back(From, Tried, Known, *Each, Common);
  // Finding a definition may compile a source. Many symbols wait for the same one, so it takes
  // more threads than cores to keep those busy.
  constexpr unsigned Waiters = 64;
  Workers Followers(From.Jobs + (Known.Missing.empty() ? 0 : Waiters));
  for (const std::string &Symbol : Known.Missing)
    Followers.add([&] { return From.FindSupply(*Tried.Members.front(), Symbol).takeError(); });
  for (Needs &Each : Needed)
    Followers.add([&] { return Each.follow(); });
  if (Error Failure = Followers.finish())
    return Failure;
  if (interruptingSignal())
    return makeError("interrupted");
  return Needed;
}

} // namespace

const SourceObject *definerOf(StringRef Symbol, const SourceObjects &Sources) {
  auto Found = llvm::find_if(
      Sources, [&](const SourceObject *Each) { return Each->Object->Defined.contains(Symbol); });
  return Found == Sources.end() ? nullptr : *Found;
}

Symbols findUnplaced(const LinkInputs &From, const LinkPlan &Tried, const LinkFindings &Known,
                     Symbols Missing) {
  Files Linked = partsOfWhole(From, Known, Tried.Sources);
  Linked.insert(&From.Examples);
  for (const SourceObject *Each : Tried.Sources)
    Linked.insert(&*Each->Object);
  for (const ObjectFile *File : Linked)
    for (const ObjectFile::Section &Each : File->Sections)
      for (const std::string &Symbol : Each.Undefined)
        Missing.erase(Symbol);
  return Missing;
}

Expected<std::vector<LinkPlan>> replan(const LinkInputs &From, const LinkPlan &Tried,
                                       const LinkFindings &Known) {
  Expected<std::vector<Needs>> Needed = followAll(From, Tried, Known);
  if (!Needed)
    return Needed.takeError();
  Files Everything = partsOfWhole(From, Known, Tried.Sources);
  for (const Needs &Each : *Needed)
    Everything.set_union(filesOf(Each));
  Files Noticeable = findNoticeable(From.Examples, Everything);

  Strings Private = findConstructedTwice(From, Known);
  std::vector<LinkPlan> Plans;
  std::map<std::pair<std::set<const ObjectFile *>, Strings>, std::pair<LinkPlan, Files>> Classes;
  for (auto [Member, Need] : llvm::zip(Tried.Members, *Needed)) {
    if (const Symbols &Lacked = Need.Unresolved; !Lacked.empty()) {
      Plans.push_back({.Members = {Member},
                       .Failure = LinkFailure{{Lacked.begin(), Lacked.end()},
                                              Need.Problem,
                                              std::ranges::includes(Known.Unplaced, Lacked)}});
      continue;
    }
    Files Own = filesOf(Need);
    std::set<const ObjectFile *> Key(Own.begin(), Own.end());
    std::erase_if(Key, [&](const ObjectFile *Each) { return !Noticeable.contains(Each); });
    Strings Dependencies(Need.Dependencies.begin(), Need.Dependencies.end());
    auto &[Plan, Wanted] = Classes[{Key, Dependencies}];
    Plan.Dependencies = std::move(Dependencies);
    Plan.Members.push_back(Member);
    addMissing(Plan.Sources, Need.Sources);
    Wanted.set_union(Own);
  }
  for (auto &[Plan, Wanted] : llvm::make_second_range(Classes)) {
    Plan.Hidden = findHidden(From, Known, Plan.Sources, Wanted, Noticeable);
    Plan.Private = Private;
    Plans.push_back(std::move(Plan));
  }
  return Plans;
}

} // namespace docproof

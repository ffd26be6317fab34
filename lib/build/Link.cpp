#include "lib/build/Link.h"

#include "lib/build/LinkCommand.h"
#include "lib/generate/Runtime.h"
#include "lib/support/Workers.h"

#include <set>

namespace docproof {
namespace {

using Objects = std::vector<const SourceObject *>;
using Symbols = std::set<std::string>;

/// What one unit reaches, beyond the libraries that the linker was given.
struct Needs {
  Objects Sources;
  Symbols Unresolved;
  /// Why a source that may define them is of no use.
  std::string Problem;
};

bool haveRivalDefinitions(const Objects &All) {
  llvm::StringSet<> Seen;
  for (const SourceObject *Each : All)
    for (const auto &Symbol : Each->Object->Defined)
      if (!Symbol.second.IsWeak && Symbol.first() != "main" && !Seen.insert(Symbol.first()).second)
        return true;
  return false;
}

void addMissing(Objects &Into, const Objects &More) {
  for (const SourceObject *Each : More)
    if (!llvm::is_contained(Into, Each))
      Into.push_back(Each);
}

std::string firstComplaint(StringRef Output) {
  for (StringRef Each : llvm::split(Output, '\n'))
    if (!Each.trim().empty() && !Each.contains("warning:") && !Each.contains(": in function"))
      return Each.trim().str();
  return Output.trim().str();
}

} // namespace

class Linker::Job {
public:
  Job(Linker &Owner, const CompiledObject &Object, const Unit &Sample)
      : Owner(Owner), Shop(Owner.Shop), Object(Object), Tools(Sample.Base->Tools),
        IsTimed(Sample.IsTimed) {}

  Expected<std::vector<Linked>> run(const Units &Members) {
    for (const LibrarySource &Each : Tools.Sources) {
      if (Each.Path == Members.front()->Base->OwnFile)
        continue;
      Given.push_back(&Owner.Library.compile(Each, IsTimed));
      if (!Given.back()->Object)
        return std::vector<Linked>{{Members, nullptr, {.Message = Given.back()->Problem}}};
    }
    if (Error Failure = attempt(Members, Given, {}))
      return Failure;
    return std::move(Results);
  }

private:
  void deliver(const Units &Members, const Objects &Sources, std::string Path) {
    Executable Program{
        .Path = std::move(Path), .Types = Object.Types, .HasLibraries = !Tools.Link.empty()};
    for (const SourceObject *Each : Sources) {
      Program.Sources.push_back(Each->Source);
      llvm::append_range(Program.Inputs, Each->Inputs);
    }
    Results.push_back({Members, std::make_shared<Executable>(std::move(Program)), {}});
  }

  /// \p Missing are the symbols known not to come from the linker's libraries.
  Error attempt(const Units &Members, const Objects &Sources, const Symbols &Missing) {
    // What the user's libraries are made of is not known here, so only a
    // program without any is kept.
    bool IsCacheable = Sources.empty() && Missing.empty() && Tools.Link.empty();
    Digest Key = IsCacheable ? digestOfParts({digestOf(Object.Bytes), Tools.With.key()}) : "";
    std::string Output = Shop.Folder.newPath("program");
    if (auto Cached = IsCacheable ? Shop.Store.load("program", Key) : std::nullopt) {
      deliver(Members, Sources, Output);
      return writeFile(Output, *Cached, 0700);
    }
    Expected<Completion> Done = runLinker(Sources, Missing, Output);
    if (!Done)
      return Done.takeError();
    if (Done->succeeded()) {
      if (auto Bytes = IsCacheable ? llvm::expectedToStdOptional(readBytes(Output)) : std::nullopt)
        Shop.Store.store("program", Key, *Bytes);
      deliver(Members, Sources, Output);
      return Error::success();
    }
    Symbols More = Missing;
    for (const std::string &Symbol : parseUndefinedSymbols(Done->Output))
      More.insert(Symbol);
    if (More.size() > Missing.size())
      return supply(Members, More);
    Results.push_back(
        {Members,
         nullptr,
         {.Message = firstComplaint(Done->Output), .MayBeAnothers = !Missing.empty()}});
    return Error::success();
  }

  Expected<Completion> runLinker(const Objects &Sources, const Symbols &Missing, StringRef Output) {
    if (ObjectPath.empty())
      if (Error Failure =
              writeFile(ObjectPath = Shop.Folder.newPath("examples", ".o"), Object.Bytes))
        return Failure;
    Expected<std::string> Runtime = Owner.runtimeObject(Tools.With);
    if (!Runtime)
      return Runtime.takeError();
    Strings Files{ObjectPath, *Runtime};
    LibrarySources Compiled;
    for (const SourceObject *Each : Sources) {
      Files.push_back(Each->Object->Path);
      Compiled.push_back(Each->Source);
    }
    // No unit that will run can reach these.
    for (const std::string &Symbol : Missing)
      if (!definerOf(Symbol, Sources))
        Files.push_back("-Wl,--defsym=" + Symbol + "=docproof_unlinked");
    return runTool(Shop, "link", linkCommand(Tools.With, Compiled, Files, Tools.Link, Output));
  }

  static const SourceObject *definerOf(StringRef Symbol, const Objects &Sources) {
    auto Found = llvm::find_if(
        Sources, [&](const SourceObject *Each) { return Each->Object->Defined.contains(Symbol); });
    return Found == Sources.end() ? nullptr : *Found;
  }

  Error supply(const Units &Members, const Symbols &Missing) {
    if (!Graph)
      if (Error Failure = ObjectFile::read(ObjectPath).moveInto(Graph))
        return Failure;
    std::vector<Needs> Needed(Members.size());
    Symbols Unplaced = withoutKnownUser(Missing);
    // Finding a definition may compile a source, so that is spread over the cores first.
    Workers Followers(Shop.Jobs);
    for (const std::string &Symbol : Missing)
      Followers.add([&] { return findDefinition(*Members.front(), Symbol).takeError(); });
    for (auto [Each, Into] : llvm::zip(Members, Needed))
      Followers.add([&, Member = Each, Slot = &Into] {
        return follow(*Member, Missing, Unplaced).moveInto(*Slot);
      });
    if (Error Failure = Followers.finish())
      return Failure;
    if (interruptingSignal())
      return makeError("interrupted");

    Objects Everything;
    for (const Needs &Each : Needed)
      addMissing(Everything, Each.Sources);
    addMissing(Met, Everything);
    bool HasRivals = haveRivalDefinitions(Everything);
    std::map<std::set<std::string>, std::pair<Units, Objects>> Classes;
    for (auto [Member, Need] : llvm::zip(Members, Needed)) {
      if (!Need.Unresolved.empty()) {
        bool IsUnplaced = llvm::all_of(
            Need.Unresolved, [&](const std::string &Symbol) { return Unplaced.contains(Symbol); });
        Results.push_back(
            {{Member},
             nullptr,
             {{Need.Unresolved.begin(), Need.Unresolved.end()}, Need.Problem, IsUnplaced}});
        continue;
      }
      std::set<std::string> Noticeable;
      for (const SourceObject *Each : Need.Sources)
        if (HasRivals || Each->Object->HasInitializers)
          Noticeable.insert(Each->Source.Path);
      Classes[Noticeable].first.push_back(Member);
      addMissing(Classes[Noticeable].second, Need.Sources);
    }
    for (const auto &[Noticeable, Class] : Classes)
      if (Error Failure = attempt(Class.first, Class.second, Missing))
        return Failure;
    return Error::success();
  }

  /// Those that no object of ours refers to: one of the user's libraries does.
  Symbols withoutKnownUser(Symbols Missing) const {
    auto Erase = [&](const ObjectFile &File) {
      for (const ObjectFile::Section &Each : File.Sections)
        for (const std::string &Symbol : Each.Undefined)
          Missing.erase(Symbol);
    };
    Erase(*Graph);
    for (const SourceObject *Each : llvm::concat<const SourceObject *const>(Given, Met))
      Erase(*Each->Object);
    return Missing;
  }

  Expected<const SourceObject *> findDefinition(const Unit &Asker, StringRef Symbol) const {
    auto Candidates = Owner.FindSources(Asker);
    if (!Candidates)
      return Candidates.takeError();
    return Owner.Library.findDefinition(Symbol, Asker.Written.front().File, **Candidates, IsTimed);
  }

  Expected<Needs> follow(const Unit &Member, const Symbols &Missing,
                         const Symbols &Unplaced) const {
    Needs Result;
    std::set<std::pair<const ObjectFile *, unsigned>> Seen;
    std::vector<std::pair<const ObjectFile *, unsigned>> Pending;
    auto Reach = [&](const ObjectFile &File, ArrayRef<unsigned> Sections) {
      for (unsigned Each : Sections)
        if (Seen.emplace(&File, Each).second)
          Pending.emplace_back(&File, Each);
    };
    auto Add = [&](const SourceObject *Source) {
      Result.Sources.push_back(Source);
      Reach(*Source->Object, Source->Object->Roots);
    };
    auto Resolve = [&](const std::string &Symbol) {
      if (auto Own = Graph->Defined.find(Symbol); Own != Graph->Defined.end())
        return Reach(*Graph, Own->second.Section);
      const SourceObject *Definer = definerOf(Symbol, Result.Sources);
      // A source added for another unit hides from the linker that it is needed.
      if (!Definer && (Missing.contains(Symbol) || isStrongIn(Met, Symbol))) {
        // A failure to list the sources is reported by the search that ran first.
        Definer = llvm::expectedToStdOptional(findDefinition(Member, Symbol)).value_or(nullptr);
        if (!Definer || !Definer->Object) {
          Result.Unresolved.insert(Symbol);
          Result.Problem = Definer ? Definer->Problem : Result.Problem;
          return;
        }
        Add(Definer);
      }
      if (Definer)
        Reach(*Definer->Object, Definer->Object->Defined.lookup(Symbol).Section);
    };

    llvm::for_each(Given, Add);
    Reach(*Graph, Graph->Roots);
    if (!Graph->Entries.contains(Member.Id))
      return makeError("cannot find the code of an example in " + ObjectPath);
    Reach(*Graph, Graph->Entries.lookup(Member.Id));
    llvm::for_each(Unplaced, Resolve);
    while (!Pending.empty()) {
      auto [File, Index] = Pending.back();
      Pending.pop_back();
      Reach(*File, File->Sections[Index].Sections);
      llvm::for_each(File->Sections[Index].Undefined, Resolve);
    }
    return Result;
  }

  static bool isStrongIn(const Objects &Sources, StringRef Symbol) {
    const SourceObject *Definer = definerOf(Symbol, Sources);
    return Definer && !Definer->Object->Defined.lookup(Symbol).IsWeak;
  }

  Linker &Owner;
  const Workshop &Shop;
  const CompiledObject &Object;
  const Toolchain &Tools;
  bool IsTimed;
  std::string ObjectPath;
  std::optional<ObjectFile> Graph;
  /// The sources that the user named, and all that any unit has needed so far.
  Objects Given;
  Objects Met;
  std::vector<Linked> Results;
};

Expected<std::vector<Linked>> Linker::link(const CompiledObject &Object, const Units &Members) {
  return Job(*this, Object, *Members.front()).run(Members);
}

static Expected<std::string> buildRuntime(const Workshop &Shop, const Compiler &With) {
  std::string Path = Shop.Folder.newPath("runtime", ".o");
  if (std::optional<std::string> Cached = Shop.Store.load("runtime", With.key())) {
    if (Error Failure = writeFile(Path, *Cached))
      return Failure;
    return Path;
  }
  Expected<std::string> Source = writeSource(Shop, With, runtimeSource(/*IsStandalone=*/false));
  if (!Source)
    return Source.takeError();
  Strings Command = compilerCommand(With);
  Command.insert(Command.end(), {"-fPIC", "-c", *Source, "-o", Path});
  Expected<Completion> Done = runTool(Shop, "compile runtime", std::move(Command));
  if (!Done)
    return Done.takeError();
  if (!Done->succeeded())
    return makeError(With.Path + " cannot compile docproof's runtime: " +
                     parseErrors(Done->Output).front().Message);
  if (auto Bytes = llvm::expectedToStdOptional(readBytes(Path)))
    Shop.Store.store("runtime", With.key(), *Bytes);
  return Path;
}

Expected<std::string> Linker::runtimeObject(const Compiler &With) {
  // Only the flags that choose the target, so that the project's own macros and
  // headers cannot reach it.
  Compiler Bare = With;
  Bare.Flags.clear();
  for (size_t I = 0; I < With.Flags.size(); ++I) {
    StringRef Flag = With.Flags[I];
    bool TakesValue = isOneOf(Flag, {"-target", "--sysroot", "-isysroot", "-B"});
    if (TakesValue && I + 1 < With.Flags.size())
      Bare.Flags.insert(Bare.Flags.end(), {Flag.str(), With.Flags[++I]});
    else if (Flag != "-mllvm" &&
             startsWithOneOf(Flag, {"-m", "--target", "--sysroot", "-B", "--gcc-"}))
      Bare.Flags.push_back(Flag.str());
  }
  const auto &[Path, Problem] =
      Runtimes.get(Bare.key(), [&]() -> std::pair<std::string, std::string> {
        Expected<std::string> Built = buildRuntime(Shop, Bare);
        if (!Built)
          return {"", toString(Built.takeError())};
        return {*Built, ""};
      });
  if (Path.empty())
    return makeError(Problem);
  return Path;
}

} // namespace docproof

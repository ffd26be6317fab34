#include "lib/build/Link.h"

#include "lib/build/LinkCommand.h"
#include "lib/model/Document.h"
#include "lib/support/Workers.h"

#include "llvm/Demangle/Demangle.h"

namespace docproof {

static std::string firstComplaint(StringRef Output) {
  for (StringRef Each : llvm::split(Output, '\n')) {
    bool IsTraced = isFile(Each) || isFile(Each.rsplit('(').first) || Each.starts_with("trace: ");
    if (!Each.trim().empty() && !IsTraced && !Each.contains("warning:") &&
        !Each.contains(": in function"))
      return Each.trim().str();
  }
  return Output.trim().str();
}

class Linker::Job {
public:
  Job(Linker &Owner, const CompiledObject &Object, const Unit &Sample)
      : Owner(Owner), Shop(Owner.Shop), Object(Object), Tools(Sample.Base->Tools),
        IsTimed(Sample.IsTimed), ObjectPath(Shop.Folder.newPath("examples", ".o")) {}

  Expected<std::vector<Linked>> run(const Units &Members) {
    for (const LibrarySource &Each : Tools.Sources) {
      if (Each.Path == Members.front()->Base->OwnFile)
        continue;
      Given.push_back(&Owner.Sources.compile(Each, IsTimed));
      if (!Given.back()->Object)
        return std::vector<Linked>{{Members, nullptr, {.Message = Given.back()->Problem}}};
    }
    if (Error Failure = start({Members, Given}))
      return Failure;
    return std::move(Results);
  }

private:
  Error start(const LinkPlan &Whole) {
    if (auto Cached = isCacheable(Whole, {}) ? Shop.Store.load("program", key()) : std::nullopt) {
      std::string Output = Shop.Folder.newPath("program");
      deliver(Whole, Output);
      return writeFile(Output, *Cached, 0700);
    }
    if (Error Failure = writeFile(ObjectPath, Object.Bytes))
      return Failure;
    if (Error Failure = dropOlderCopyOf(Whole.Members.front()->Base->OwnFile))
      return Failure;
    LinkFindings Known;
    for (const std::string &Each : Inputs)
      if (Each.ends_with(".o"))
        llvm::append_range(Known.AlwaysLinked, Owner.Libraries.partsOf(Each));
    return attempt(Whole, Known);
  }

  /// A program is kept only if it is made of the object and the system's libraries alone.
  bool isCacheable(const LinkPlan &Plan, const LinkFindings &Known) const {
    return Plan.Sources.empty() && Known.Missing.empty() && Tools.Link.empty();
  }
  Digest key() const { return digestOfParts({digestOf(Object.Bytes), Tools.With.key()}); }

  void deliver(const LinkPlan &Plan, std::string Path) {
    Executable Program{.Path = std::move(Path),
                       .Types = Object.Types,
                       .HasLibraries = !Tools.Link.empty() || !Plan.Dependencies.empty(),
                       .Dependencies = Plan.Dependencies};
    for (const SourceObject *Each : Plan.Sources) {
      Program.Sources.push_back(Each->Source);
      llvm::append_range(Program.Inputs, Each->Inputs);
    }
    std::scoped_lock Lock(Mutex);
    Results.push_back({Plan.Members, std::make_shared<Executable>(std::move(Program)), {}});
  }

  void fail(const LinkPlan &Plan, LinkFailure Why) {
    std::scoped_lock Lock(Mutex);
    Results.push_back({Plan.Members, nullptr, std::move(Why)});
  }

  Error attempt(const LinkPlan &Plan, LinkFindings Known) {
    std::string Output = Shop.Folder.newPath("program");
    Expected<Completion> Done = runLinker(Plan, Known, Output);
    if (!Done)
      return Done.takeError();
    bool HasNewLibraries = noteLibraries(Done->Output, Plan, Known);
    if (Done->succeeded() && !HasNewLibraries) {
      if (auto Bytes = isCacheable(Plan, Known) ? llvm::expectedToStdOptional(readBytes(Output))
                                                : std::nullopt)
        Shop.Store.store("program", key(), *Bytes);
      deliver(Plan, Output);
      return Error::success();
    }
    if (Error Failure = readGraph())
      return Failure;
    if (Done->succeeded())
      return divide(Plan, std::move(Known), {}, Output);

    Symbols Missing;
    for (const std::string &Symbol : parseUndefinedSymbols(Done->Output))
      if (!Known.Missing.contains(Symbol))
        Missing.insert(Symbol);
    Strings Duplicates = parseDuplicateSymbols(Done->Output);
    auto Clash = llvm::find_if(Duplicates, [&](StringRef Symbol) {
      return !Graph.Defined.contains(Symbol) && !definerOf(Symbol, Plan.Sources);
    });
    bool HasOnlyCopies = !Duplicates.empty() && Clash == Duplicates.end() && !Known.HasOlderCopies;
    Known.HasOlderCopies |= HasOnlyCopies;
    if (!Missing.empty() || HasNewLibraries || HasOnlyCopies)
      return divide(Plan, std::move(Known), Missing, "");
    if (Clash != Duplicates.end())
      fail(Plan,
           {.Message = "'" + llvm::demangle(*Clash) + "' is defined twice", .MayBeAnothers = true});
    else
      fail(Plan,
           {.Message = firstComplaint(Done->Output), .MayBeAnothers = !Known.Missing.empty()});
    return Error::success();
  }

  /// Whether the linker's \p Output names any that were not known.
  bool noteLibraries(StringRef Output, const LinkPlan &Plan, LinkFindings &Known) {
    Strings Whole = findLibraries(Output, takenWhole(Inputs));
    size_t Before = Known.Libraries.size();
    for (const std::string &Path : findLibraries(Output, inputsOf(Plan))) {
      if (llvm::is_contained(Known.Libraries, Path))
        continue;
      Known.Libraries.push_back(Path);
      if (llvm::is_contained(Whole, Path) && Path.ends_with(".a"))
        llvm::append_range(Known.AlwaysLinked, Owner.Libraries.partsOf(Path));
    }
    return Known.Libraries.size() > Before;
  }

  Strings inputsOf(const LinkPlan &Plan) const {
    Strings All = Inputs;
    llvm::append_range(All, Plan.Dependencies);
    return All;
  }

  /// \p Program is what \p Tried made, if it linked. It serves those that cannot tell.
  Error divide(const LinkPlan &Tried, LinkFindings Known, const Symbols &Missing,
               const std::string &Program) {
    LinkInputs From{Graph, Given, Owner.Libraries, std::bind_front(&Job::findSupply, this),
                    Shop.Jobs};
    Known.Missing.insert(Missing.begin(), Missing.end());
    Known.Unplaced.merge(findUnplaced(From, Tried, Known, Missing));
    Expected<std::vector<LinkPlan>> Plans = replan(From, Tried, Known);
    if (!Plans)
      return Plans.takeError();
    Workers Linkers(Shop.Jobs);
    for (const LinkPlan &Each : *Plans)
      if (Each.Failure)
        fail(Each, *Each.Failure);
      else if (!Program.empty() && Each.Sources == Tried.Sources && Each.Hidden == Tried.Hidden &&
               Each.Dependencies == Tried.Dependencies && Each.Private == Tried.Private)
        deliver(Each, Program);
      else
        Linkers.add([&] { return attempt(Each, Known); });
    return Linkers.finish();
  }

  /// It is read before any attempts run side by side.
  Error readGraph() {
    return Graph.Path.empty() ? ObjectFile::read(ObjectPath).moveInto(Graph) : Error::success();
  }

  /// Leaves out an object that was compiled from \p OwnFile, which the examples hold already.
  Error dropOlderCopyOf(StringRef OwnFile) {
    auto IsNamedAlike = [&](StringRef Input) {
      return kindOfFile(OwnFile) == FileKind::Source && Input.ends_with(".o") &&
             filename(Input).split('.').first == filename(OwnFile).split('.').first;
    };
    if (llvm::any_of(Inputs, IsNamedAlike))
      if (Error Failure = readGraph())
        return Failure;
    std::erase_if(Inputs, [&](StringRef Input) {
      auto Copy =
          IsNamedAlike(Input) ? llvm::expectedToStdOptional(ObjectFile::read(Input)) : std::nullopt;
      return Copy && llvm::any_of(Copy->Defined, [&](const auto &Each) {
               return !Each.second.IsWeak && Graph.Defined.contains(Each.first());
             });
    });
    return Error::success();
  }

  Expected<Completion> runLinker(const LinkPlan &Plan, const LinkFindings &Known,
                                 StringRef Output) {
    Expected<std::string> Runtime = Owner.Runtimes.objectFor(Tools.With);
    if (!Runtime)
      return Runtime.takeError();
    Strings Files{ObjectPath, *Runtime};
    if (!Plan.Hidden.empty() || !Plan.Private.empty())
      if (Error Failure =
              writeChanged(Graph, Plan.Hidden, Plan.Private, Files.front() = (Output + ".o").str()))
        return Failure;
    LibrarySources Compiled;
    for (const SourceObject *Each : Plan.Sources) {
      Files.push_back(Each->Object->Path);
      Compiled.push_back(Each->Source);
    }
    // No unit that will run can reach these. Wrapping leaves a shared library's own uses alone.
    for (const std::string &Symbol : Known.Missing)
      if (!definerOf(Symbol, Plan.Sources) &&
          !Owner.Libraries.findDefinition(Symbol, Plan.Dependencies))
        Files.push_back(
            (Twine("-Wl,--wrap=") + Symbol + ",--defsym=__wrap_" + Symbol + "=docproof_unlinked")
                .str());
    Strings Libraries = inputsOf(Plan);
    if (!Libraries.empty())
      Files.emplace_back("-Wl,--trace");
    return runTool(Shop, "link",
                   linkCommand(Tools.With, Compiled, Files, Libraries, Output,
                               /*AllowsDuplicates=*/Inputs.empty() || Known.HasOlderCopies));
  }

  Expected<Supply> findSupply(const Unit &Asker, StringRef Symbol) const {
    auto Offered = Owner.FindSuppliers(Asker);
    if (!Offered)
      return Offered.takeError();
    const Suppliers &From = **Offered;
    StringRef File = Asker.Written.front().File;
    Strings Definers;
    llvm::copy_if(
        Owner.Dependencies.locate(From.Dependencies, Tools.With), std::back_inserter(Definers),
        [&](const std::string &Each) { return Owner.Libraries.findDefinition(Symbol, Each); });
    const SourceObject *Source = Owner.Sources.findDefinition(Symbol, File, From.Sources, IsTimed,
                                                              /*HasStandIn=*/!Definers.empty());
    // Between two different libraries it would be a guess.
    auto NameOf = [](StringRef Path) { return filename(Path).split('.').first; };
    if (Source || Definers.empty() || llvm::any_of(Definers, [&](StringRef Each) {
          return NameOf(Each) != NameOf(Definers.front());
        }))
      return Supply{.Source = Source};
    return Supply{.Dependency = Definers.front(),
                  .IsForOwnFile = llvm::any_of(
                      From.Sources, [&](const LibrarySource &Each) { return Each.Path == File; })};
  }

  Linker &Owner;
  const Workshop &Shop;
  const CompiledObject &Object;
  const Toolchain &Tools;
  bool IsTimed;
  std::string ObjectPath;
  ObjectFile Graph;
  /// The libraries, objects and options that the user named.
  Strings Inputs = Tools.Link;
  /// The sources that the user named.
  SourceObjects Given;
  std::mutex Mutex;
  std::vector<Linked> Results;
};

Expected<std::vector<Linked>> Linker::link(const CompiledObject &Object, const Units &Members) {
  return Job(*this, Object, *Members.front()).run(Members);
}

} // namespace docproof

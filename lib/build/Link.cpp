#include "lib/build/Link.h"

#include "lib/build/LinkCommand.h"
#include "lib/support/Workers.h"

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
    return attempt(Whole, {});
  }

  /// A program is kept only if it is made of the object and the system's libraries alone.
  bool isCacheable(const LinkPlan &Plan, const LinkFindings &Known) const {
    return Plan.Sources.empty() && Known.Missing.empty() && Tools.Link.empty();
  }
  Digest key() const { return digestOfParts({digestOf(Object.Bytes), Tools.With.key()}); }

  void deliver(const LinkPlan &Plan, std::string Path) {
    Executable Program{
        .Path = std::move(Path), .Types = Object.Types, .HasLibraries = !Tools.Link.empty()};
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
    Expected<Completion> Done = runLinker(Plan, Known.Missing, Output);
    if (!Done)
      return Done.takeError();
    size_t LibrariesBefore = Known.Libraries.size();
    for (std::string &Path : findLibraries(Done->Output, Tools.Link))
      if (!llvm::is_contained(Known.Libraries, Path))
        Known.Libraries.push_back(std::move(Path));
    Symbols Missing;
    for (const std::string &Symbol :
         Done->succeeded() ? Strings() : parseUndefinedSymbols(Done->Output))
      if (!Known.Missing.contains(Symbol))
        Missing.insert(Symbol);

    if (!Missing.empty())
      return divide(Plan, std::move(Known), Missing, "");
    if (!Done->succeeded()) {
      fail(Plan,
           {.Message = firstComplaint(Done->Output), .MayBeAnothers = !Known.Missing.empty()});
      return Error::success();
    }
    if (Known.Libraries.size() > LibrariesBefore)
      return divide(Plan, std::move(Known), {}, Output);
    if (isCacheable(Plan, Known))
      if (auto Bytes = llvm::expectedToStdOptional(readBytes(Output)))
        Shop.Store.store("program", key(), *Bytes);
    deliver(Plan, Output);
    return Error::success();
  }

  /// \p Program is what \p Tried made, if it linked. It serves those that cannot tell.
  Error divide(const LinkPlan &Tried, LinkFindings Known, const Symbols &Missing,
               const std::string &Program) {
    // The first attempt is the only one at work.
    if (!Graph)
      if (Error Failure = ObjectFile::read(ObjectPath).moveInto(Graph))
        return Failure;
    LinkInputs From{*Graph, Given, Owner.Libraries, std::bind_front(&Job::findSource, this),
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
      else if (!Program.empty() && Each.Sources == Tried.Sources && Each.Hidden == Tried.Hidden)
        deliver(Each, Program);
      else
        Linkers.add([&] { return attempt(Each, Known); });
    return Linkers.finish();
  }

  Expected<Completion> runLinker(const LinkPlan &Plan, const Symbols &Missing, StringRef Output) {
    Expected<std::string> Runtime = Owner.Runtimes.objectFor(Tools.With);
    if (!Runtime)
      return Runtime.takeError();
    Strings Files{ObjectPath, *Runtime};
    if (Graph && !Plan.Hidden.empty())
      if (Error Failure = writeWithout(*Graph, Plan.Hidden, Files.front() = (Output + ".o").str()))
        return Failure;
    LibrarySources Compiled;
    for (const SourceObject *Each : Plan.Sources) {
      Files.push_back(Each->Object->Path);
      Compiled.push_back(Each->Source);
    }
    // No unit that will run can reach these.
    for (const std::string &Symbol : Missing)
      if (!definerOf(Symbol, Plan.Sources))
        Files.push_back("-Wl,--defsym=" + Symbol + "=docproof_unlinked");
    if (!Tools.Link.empty())
      Files.emplace_back("-Wl,--trace");
    return runTool(Shop, "link", linkCommand(Tools.With, Compiled, Files, Tools.Link, Output));
  }

  Expected<const SourceObject *> findSource(const Unit &Asker, StringRef Symbol) const {
    auto Candidates = Owner.FindSources(Asker);
    if (!Candidates)
      return Candidates.takeError();
    return Owner.Sources.findDefinition(Symbol, Asker.Written.front().File, **Candidates, IsTimed);
  }

  Linker &Owner;
  const Workshop &Shop;
  const CompiledObject &Object;
  const Toolchain &Tools;
  bool IsTimed;
  std::string ObjectPath;
  std::optional<ObjectFile> Graph;
  /// The sources that the user named.
  SourceObjects Given;
  std::mutex Mutex;
  std::vector<Linked> Results;
};

Expected<std::vector<Linked>> Linker::link(const CompiledObject &Object, const Units &Members) {
  return Job(*this, Object, *Members.front()).run(Members);
}

} // namespace docproof

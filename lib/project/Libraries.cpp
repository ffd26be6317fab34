// What each example may be linked with.

#include "lib/project/ConfigFile.h"
#include "lib/project/Project.h"
#include "lib/project/Users.h"
#include "lib/project/Walk.h"
#include "lib/support/Files.h"

namespace docproof {

/// The sources named like the headers in \p Pending and like those that they include, and so on.
Expected<Strings> Project::findSourcesByName(const Document &File, Strings Pending,
                                             ArrayRef<std::string> Folders) const {
  using llvm::sys::path::stem;
  std::string Root = realPath(rootFor(File.Path));
  auto ByStem =
      FilesByStem.get(Root, [&]() -> Expected<std::shared_ptr<const llvm::StringMap<Strings>>> {
        Expected<Strings> Files = walkDirectory(Root, [](StringRef) { return true; });
        if (!Files)
          return Files.takeError();
        auto Index = std::make_shared<llvm::StringMap<Strings>>();
        for (std::string &Path : *Files)
          (*Index)[stem(Path)].push_back(Path);
        return Index;
      });
  if (!ByStem)
    return ByStem.takeError();
  std::set<std::string> Sources;
  llvm::StringSet<> Visited;
  while (!Pending.empty()) {
    std::string Next = std::move(Pending.back());
    Pending.pop_back();
    if (!Visited.insert(Next).second)
      continue;
    llvm::append_range(
        Pending, llvm::map_range(Includes.closureOf(Next, Folders), std::mem_fn(&StringRef::str)));
    if (kindOfFile(Next) != FileKind::Header || !isInside(Next, Root))
      continue;
    Strings Namesakes = (*ByStem)->lookup(stem(Next));
    std::erase_if(Namesakes, [&](StringRef Path) { return isExcluded(Path, *File.Settings); });
    for (const std::string &Source : findNamesakes(Next, Namesakes, Root)) {
      Sources.insert(Source);
      Pending.push_back(Source);
    }
  }
  return Strings(Sources.begin(), Sources.end());
}

/// Whether \p Header belongs to another copy or version of the library, whose functions the build's own
/// must not stand in for. It has a source of its own, and the build reads neither that nor \p Visible.
Expected<bool> Project::isOutsideBuild(const Document &Header, const ProjectView &View,
                                       ArrayRef<std::string> Visible,
                                       ArrayRef<std::string> Folders) const {
  auto IsRead = [&](const std::string &Path) {
    return View.Includes(View.Commands[rankCommands(View, Path).front()], Path);
  };
  std::string Path = realPath(Header.Path);
  Expected<Strings> Sources = IsRead(Path) ? Strings() : findSourcesByName(Header, {Path}, Folders);
  if (!Sources)
    return Sources.takeError();
  auto IsOwnAndUnlisted = [&](StringRef Source) {
    return llvm::sys::path::stem(Source) == llvm::sys::path::stem(Path) &&
           !std::ranges::contains(View.Commands, Source, &CompileCommand::Source);
  };
  return llvm::any_of(*Sources, IsOwnAndUnlisted) && llvm::none_of(Visible, IsRead);
}

/// \p Operands name the headers that the example includes, and \p Imports its modules.
Expected<Library> Project::findLibrary(const Document &File, const Strings &Operands,
                                       const Strings &Imports) const {
  auto Found = buildFor(File);
  if (!Found)
    return Found.takeError();
  const Build &Configured = **Found;
  Expected<SortedArguments> Added = addedArguments(File, {});
  if (!Added)
    return Added.takeError();
  const CompileCommand *Own = chooseCommand(Configured, File, std::nullopt, Added->Compile);
  std::string Path = realPath(File.Path);
  std::string Root = rootFor(File.Path);
  Strings Folders = Own ? Own->IncludeFolders : Strings{Root, Root + "/include", Root + "/src"};
  llvm::append_range(Folders, includeDirectories(Added->Compile));
  Strings Headers;
  for (const std::string &Operand : Operands)
    if (std::optional<std::string> Header = findHeader(Operand, Path, Folders))
      Headers.push_back(*Header);

  Library Result{.Root = realPath(Root),
                 .IsExcluded = [Settings = File.Settings](StringRef Source) {
                   return isExcluded(Source, *Settings);
                 }};
  auto Add = [&](const std::string &Source, Language Lang, const CompileCommand *Command,
                 unsigned Distance) -> LibrarySource & {
    LibrarySource &New = Result.Sources.emplace_back(LibrarySource{
        .Path = Source, .Distance = Distance, .MayBeProgram = Configured.Model.Targets.empty()});
    if (Error Failure = compilerFor(File, Lang, Command, *Added).moveInto(New.With))
      New.Problem = toString(std::move(Failure));
    if (Configured.Modules.empty() || Command->ModuleArguments.empty())
      return New;
    if (Error Failure = addModules(Configured, File, Command,
                                   importsOfFile(Source, Command->IncludeFolders), New.With))
      New.Problem = toString(std::move(Failure));
    if (ModuleLines Lines = readModuleLines(readIfPresent(Source)); Lines.IsImportable)
      New.With.OwnModule = Lines.Name;
    return New;
  };
  if (!Configured.Listed->listsSources()) {
    if (isCode(File.Kind))
      Headers.push_back(Path);
    Expected<Strings> Sources = findSourcesByName(File, Headers, Folders);
    if (!Sources)
      return Sources.takeError();
    for (const std::string &Source : *Sources)
      Add(Source, languageOfSource(Source), Own, distanceBetween(Path, Source));
    Result.IsGuessed = true;
    Result.Origin = "the sources named like its headers";
    return Result;
  }

  ProjectView View = viewOf(Configured, File);
  // A header that only gathers others, and that no source includes, stands for them.
  Strings Named = Headers;
  Named.push_back(Path);
  for (const std::string &Header : Named)
    if (kindOfFile(Header) == FileKind::Header && !Configured.Model.Targets.empty() &&
        !View.Includes(View.Commands[rankCommands(View, Header).front()], Header))
      llvm::append_range(Headers, llvm::map_range(Includes.closureOf(Header, Folders),
                                                  std::mem_fn(&StringRef::str)));
  for (const std::string &Name : Imports)
    if (const ModuleProvider *Provider = Configured.Modules.find(Name, Own))
      Headers.push_back(Provider->Command->Source);
  LibraryChoice Chosen = Options.UserProgram.empty() || Own->Source == Path
                             ? chooseLibrary(View, Path, Headers)
                             : chooseLibraryOf(View, Options.UserProgram, Path);
  Strings Visible = Named;
  for (const std::string &Header : Named)
    if (kindOfFile(Header) == FileKind::Header)
      llvm::append_range(Visible, llvm::map_range(Includes.closureOf(Header, Folders),
                                                  std::mem_fn(&StringRef::str)));
  Expected<bool> IsOutside = File.Kind == FileKind::Header && Options.UserProgram.empty()
                                 ? isOutsideBuild(File, View, Visible, Folders)
                                 : false;
  if (!IsOutside)
    return IsOutside.takeError();
  if (*IsOutside) {
    Result.Origin = "none, as the build does not have its source";
    return Result;
  }
  // The build's objects are of no use if docproof is to compile otherwise.
  bool IsAsBuilt = Configured.Objects && Added->Compile.empty() && Options.Compiler.empty() &&
                   File.Settings->Compiler.empty();
  // The examples of a source or of a private header may call what only the library can.
  bool IsForUsers = !isCode(File.Kind) || isPublicHeader(View, Path);
  auto SharedSources = findSharedSources(View, Chosen, Visible);
  for (auto [Index, Distance] : Chosen.Sources) {
    const CompileCommand &Command = Configured.Listed->Commands[Index];
    // A target may need the code of others that is excluded, but that never wins over the project's.
    bool IsExcluded = isExcluded(Command.Source, *File.Settings);
    if (IsExcluded && Configured.Model.Targets.empty())
      continue;
    Distance += IsExcluded ? 1U << 30 : 0;
    LibrarySource &New = Add(Command.Source, Command.Lang, &Command, Distance);
    if (New.Problem.empty() && !isFile(New.Path))
      New.Problem = displayPath(New.Path) + " is in " + displayPath(Configured.Listed->Path) +
                    " but does not exist; build the project, or configure it again";
    New.OffersOnlyExports = IsForUsers && SharedSources.contains(Index);
    if (New.OffersOnlyExports) {
      New.IsAllHidden = SharedSources[Index].IsAllHidden;
      New.VersionScripts = SharedSources[Index].Library->Linker.VersionScripts;
    }
    if (IsAsBuilt)
      New.FindBuilt = [Objects = Configured.Objects, &Command] { return Objects->find(Command); };
  }
  Result.Wrapped = findWrappedSymbols(View, Chosen);
  Result.Dependencies = std::move(Chosen.Dependencies);
  Result.Offers = Configured.Model.Offers;
  Result.Origin = Configured.Model.Targets.empty()
                      ? "the database's sources"
                      : "the targets " + llvm::join(Chosen.Targets, ", ");
  return Result;
}

Expected<std::shared_ptr<const Library>> Project::libraryFor(const Document &File,
                                                             const Example &Subject) const {
  Strings Operands = findIncludeOperands(codeOf(Subject));
  if (!Subject.standsAlone())
    llvm::append_range(Operands, File.Settings->Include);
  Strings Imports = readModuleLines(codeOf(Subject)).Imports;
  return Libraries.get(File.Path + digestOfParts(Operands) + digestOfParts(Imports),
                       [&]() -> Expected<std::shared_ptr<const Library>> {
                         Expected<Library> Found = findLibrary(File, Operands, Imports);
                         if (!Found)
                           return Found.takeError();
                         return std::make_shared<const Library>(std::move(*Found));
                       });
}

} // namespace docproof

// How each file is built: its compiler and its flags.

#include "lib/project/Compilers.h"
#include "lib/project/Project.h"
#include "lib/project/Users.h"
#include "lib/support/Files.h"

namespace docproof {

Expected<SortedArguments> Project::addedArguments(const Document &File,
                                                  ArrayRef<std::string> ExampleFlags) const {
  Strings All = File.Settings->Flags;
  llvm::append_range(All, File.Settings->Link);
  std::string Here = currentDirectory();
  for (auto [Given, Directory] :
       {std::pair<ArrayRef<std::string>, StringRef>(Options.Arguments, Here),
        {Options.ExtraArguments, Here},
        {ExampleFlags, parent_path(File.Path)}}) {
    Expected<Strings> Resolved = resolveArguments(Given, Directory);
    if (!Resolved)
      return Resolved.takeError();
    llvm::append_range(All, *Resolved);
  }
  return sortArguments(All);
}

Expected<Compiler> Project::compilerFor(const Document &File, Language Lang,
                                        const CompileCommand *Command,
                                        const SortedArguments &Added) const {
  if (Command && !Command->Problem.empty())
    return makeError(Command->Problem);
  std::string Named = Options.Compiler;
  if (Named.empty())
    Named = File.Settings->Compiler;
  if (Named.empty() && Command)
    Named = Command->Compiler;
  bool IsC = Lang == Language::C;
  Expected<Compiler> Result =
      Compilers.get((IsC ? "c " : "c++ ") + Named, [&] { return findCompiler(Named, Lang); });
  if (!Result)
    return Result;
  Result->KeepsOptimization = Added.Optimizes;
  Strings &Flags = Result->Flags;
  // C gets the compiler's own standard, as the reader's code would. C23 rejects some older code.
  if (!IsC && (!Command || Command->Source.empty() || Command->Lang != Lang))
    Flags.emplace_back("-std=gnu++20");
  if (Command)
    llvm::append_range(Flags, flagsFor(Lang, Command->Flags));
  llvm::append_range(Flags, flagsFor(Lang, Added.Compile));
  if (!Command) {
    // After the user's own folders, which are searched first.
    std::string Root = rootFor(File.Path);
    for (const std::string &Folder : {Root, Root + "/include", Root + "/src"})
      if (isDirectory(Folder))
        Flags.push_back("-I" + Folder);
  }
  return Result;
}

static std::set<std::string> includeOperandsOf(const Document &Page) {
  std::set<std::string> Operands(Page.Settings->Include.begin(), Page.Settings->Include.end());
  for (const Example &Subject : Page.Examples)
    for (std::string &Operand : findIncludeOperands(codeOf(Subject)))
      Operands.insert(std::move(Operand));
  return Operands;
}

static Strings headersOfPage(const Document &Page, ArrayRef<std::string> Folders) {
  Strings Headers;
  for (const std::string &Operand : includeOperandsOf(Page))
    if (std::optional<std::string> Header = findHeader(Operand, realPath(Page.Path), Folders))
      Headers.push_back(std::move(*Header));
  return Headers;
}

/// A page is about the libraries whose headers it includes. One that is built on another comes first.
static std::vector<const Target *> findOwnersOfPage(const ProjectView &View, const Document &Page,
                                                    ArrayRef<std::string> Folders) {
  auto IsLibrary = [](const Target &Next) {
    return Next.Kind != TargetKind::Program && !Next.Sources.empty();
  };
  Strings Headers =
      llvm::count_if(View.Targets, IsLibrary) < 2 ? Strings() : headersOfPage(Page, Folders);
  if (Headers.empty())
    return {};
  LibraryChoice Chosen = chooseLibrary(View, realPath(Page.Path), Headers);
  std::vector<const Target *> Owners;
  for (auto [Source, Depth] : llvm::reverse(Chosen.Sources))
    for (const Target &Next : View.Targets)
      if (Depth == 0 && IsLibrary(Next) && Next.Sources.front() == Source)
        Owners.push_back(&Next);
  return Owners;
}

/// The first of \p Candidates, unless a later one finds more of the headers that the examples of
/// \p Page include, and all that it finds.
static const CompileCommand *findBestIncludePath(const Document &Page,
                                                 ArrayRef<const CompileCommand *> Candidates,
                                                 ArrayRef<std::string> Added) {
  std::set<std::string> Operands = includeOperandsOf(Page);
  const CompileCommand *Best = nullptr;
  Strings MostFound;
  std::set<Strings> Tried;
  for (const CompileCommand *Command : Candidates) {
    if (!Tried.insert(Command->IncludeFolders).second)
      continue;
    Strings Search = Command->IncludeFolders;
    llvm::append_range(Search, includeDirectories(Added));
    Strings Found;
    llvm::copy_if(Operands, std::back_inserter(Found), [&](StringRef Operand) {
      return findHeader(Operand, Page.Path, Search).has_value();
    });
    if (!Best || (Found != MostFound && std::ranges::includes(Found, MostFound)))
      std::tie(Best, MostFound) = std::pair(Command, Found);
  }
  return Best;
}

const CompileCommand *Project::chooseCommand(const Build &Configured, const Document &File,
                                             std::optional<Language> Wanted,
                                             ArrayRef<std::string> Added) const {
  ArrayRef<CompileCommand> All = Configured.Listed->Commands;
  if (!Configured.Listed->listsSources())
    return All.empty() ? nullptr : &All.front();
  std::string Path = realPath(File.Path);
  ProjectView View = viewOf(Configured, File);
  std::vector<const CompileCommand *> Ranked;
  for (size_t Index : rankCommands(View, Path))
    Ranked.push_back(&All[Index]);
  if (Ranked.front()->Source == Path)
    return Ranked.front();
  for (const Target &User : Configured.Model.Targets)
    if (User.Name == Options.UserProgram && !User.Sources.empty())
      return &All[User.Sources.front()];
  if (!isCode(File.Kind))
    if (auto Owners =
            findOwnersOfPage(View, File, findBestIncludePath(File, Ranked, Added)->IncludeFolders);
        !Owners.empty())
      std::ranges::stable_partition(Ranked, [&](const CompileCommand *Command) {
        return std::ranges::binary_search(Owners.front()->Sources,
                                          static_cast<size_t>(Command - All.data()));
      });
  // An unusable one is needed only if it includes the file, or if there is no other.
  std::ranges::stable_partition(Ranked, [&](const CompileCommand *Command) {
    return Command->Lang == Wanted.value_or(Command->Lang) && !isAssembly(Command->Source) &&
           (Command->Problem.empty() || View.Includes(*Command, Path));
  });
  return isCode(File.Kind) ? Ranked.front() : findBestIncludePath(File, Ranked, Added);
}

/// How the flags of the reader of \p File differ from those of \p Command.
ReaderFlags Project::readerFlagsOf(const Build &Configured, const CompileCommand &Command,
                                   const Document &File) const {
  ProjectView View = viewOf(Configured, File);
  std::string Path = realPath(File.Path);
  if (View.Targets.empty() || !Options.UserProgram.empty() ||
      (isCode(File.Kind) && !isPublicHeader(View, Path)))
    return {};
  Strings Named = isCode(File.Kind) ? Strings{Path} : headersOfPage(File, Command.IncludeFolders);
  auto CompareWith = [&](const CompileCommand &Source) {
    Strings Public;
    for (StringRef Header : Includes.closureOf(Source.Source, Source.IncludeFolders))
      if (isPublicHeader(View, Header) && isInside(Header, View.Root) &&
          !isInside(Header, Configured.Model.Folder))
        Public.emplace_back(Header);
    return findReaderFlags(View, &Source - View.Commands.data(), Public, Named);
  };
  ReaderFlags Result = CompareWith(Command);
  // The reader of a page about several libraries has the public macros of each.
  std::vector<TargetFlag> Have = Result.appliedTo(findTargetFlags(Command.Flags));
  for (const Target *Owner : isCode(File.Kind)
                                 ? std::vector<const Target *>()
                                 : findOwnersOfPage(View, File, Command.IncludeFolders)) {
    if (llvm::is_contained(Owner->Sources, static_cast<size_t>(&Command - View.Commands.data())))
      continue;
    const CompileCommand &Other = View.Commands[Owner->Sources.front()];
    for (const TargetFlag &Flag : CompareWith(Other).appliedTo(findTargetFlags(Other.Flags)))
      if (!Flag.macro().empty() && !std::ranges::contains(Have, Flag.macro(), &TargetFlag::macro))
        Result.Added.push_back(Have.emplace_back(Flag));
  }
  return Result;
}

Expected<Toolchain> Project::toolchainFor(const Document &File, const Wishes &Asked) const {
  auto Configured = buildFor(File);
  if (!Configured)
    return Configured.takeError();
  Expected<SortedArguments> Added = addedArguments(File, Asked.Flags);
  if (!Added)
    return Added.takeError();
  std::optional<Language> Lang = Asked.Lang;
  if (!Lang && isCxxOnly(File.Path))
    Lang = Language::Cxx;
  else if (!Lang && File.Kind == FileKind::Source)
    Lang = Language::C;
  const CompileCommand *Command = chooseCommand(**Configured, File, Lang, Added->Compile);
  const ModuleIndex &Modules = (*Configured)->Modules;
  if (!File.Module.empty() && !Modules.find(File.Module, Command))
    return makeError("no compile_commands.json has a command that makes the module '" +
                     File.Module + "' of " + displayPath(File.Path) +
                     "; configure the project and build first");
  Strings Imports;
  for (const Example &Subject :
       Modules.empty() || Lang == Language::C ? ArrayRef<Example>() : ArrayRef(File.Examples))
    llvm::append_range(Imports, importsOfExample(File, Subject, Command->IncludeFolders));
  // A module file suits only the dialect that it was made in.
  for (const std::string &Name : isCode(File.Kind) ? Strings() : Imports)
    if (const ModuleProvider *Provider = Modules.find(Name, Command);
        Provider && (Command->ModuleArguments.empty() || !isOneOf(Name, {"std", "std.compat"})))
      Command = Provider->Command;
  if (Command && Command->Source == File.Path && !Asked.Lang)
    Lang = Command->Lang;
  if (!Lang)
    Lang = Added->Lang.value_or(Command ? Command->Lang : Language::Cxx);

  Toolchain Result{
      .Link = Added->Link,
      .Origin = !Command ? "the defaults and the command line"
                         : (Command->Source.empty() ? "" : displayPath(Command->Source) + " in ") +
                               displayPath((*Configured)->Listed->Path)};
  std::optional<CompileCommand> Public;
  if (Command && Imports.empty()) {
    auto [Private, ForUsers] = readerFlagsOf(**Configured, *Command, File);
    Public.emplace(*Command);
    if (!Private.empty())
      Public->Flags = withoutTargetFlags(Command->Flags, Private);
    for (const TargetFlag &Flag : ForUsers) {
      Public->Flags.push_back(Flag.Value);
      Result.Origin += (&Flag == ForUsers.data() ? ", with its users' " : " ") + Flag.Value;
    }
    for (const TargetFlag &Flag : Private)
      Result.Origin += (&Flag == Private.data() ? ", without the private " : " ") +
                       (Flag.IsFolder ? "-I" + displayPath(Flag.Value) : Flag.Value);
  }
  if (Error Failure =
          compilerFor(File, *Lang, Public ? &*Public : Command, *Added).moveInto(Result.With))
    return Failure;
  if (Error Failure = addModules(**Configured, File, Command,
                                 *Lang == Language::C ? Strings() : Imports, Result.With))
    return Failure;
  // A target's precompiled header is not in a reader's program, and suits only its own language.
  if (Command && !Command->PrecompiledHeader.empty() &&
      (Asked.StandsAlone || Command->Lang != *Lang))
    if (auto Header = llvm::find(Result.With.Flags, Command->PrecompiledHeader);
        Header != Result.With.Flags.end())
      Result.With.Flags.erase(Header - 1, Header + 1);
  Result.With.KeepsLines = Asked.KeepsLines;
  Result.BuildHasModules = !Modules.empty();
  Result.CxxDriver = siblingFor(Language::Cxx, Result.With.Path);
  for (const std::string &Path : llvm::concat<std::string>(Added->Sources, Added->Link))
    if (Path.starts_with("/") && !isFile(Path) && !isDirectory(Path) &&
        llvm::sys::path::has_extension(Path))
      return makeError("cannot link " + displayPath(Path) + ": no such file");
  for (const std::string &Path : Added->Sources) {
    Expected<Compiler> With = compilerFor(File, languageOfSource(Path), Command, *Added);
    if (!With)
      return With.takeError();
    Result.Sources.push_back({realPath(Path), std::move(*With)});
  }
  return Result;
}

} // namespace docproof

// How each file is built: its compiler, its flags and what it may link.

#include "lib/project/Compilers.h"
#include "lib/project/Dependencies.h"
#include "lib/project/Project.h"
#include "lib/project/Walk.h"
#include "lib/support/Files.h"

#include <set>

namespace docproof {

Expected<std::shared_ptr<const Database>> Project::databaseFor(const Document &File) const {
  Expected<Strings> Given = resolveArguments(Options.Arguments, currentDirectory());
  if (!Given)
    return Given.takeError();
  if (SortedArguments Sorted = sortArguments(*Given); !Sorted.Compile.empty() || Sorted.Lang)
    return nullptr;

  auto Load = [&](const std::string &Directory) {
    return Databases.get(Directory, [&] { return Database::load(Directory); });
  };
  const std::string &Named = Options.BuildDir.empty() ? File.Settings->BuildDir : Options.BuildDir;
  if (!Named.empty()) {
    auto Found = Load(isFile(Named) ? parent_path(Named).str() : Named);
    if (Found && !*Found)
      return makeError("no compile_commands.json or compile_flags.txt in " + displayPath(Named) +
                       "; CMake writes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
    return Found;
  }
  for (StringRef Folder : ancestors(parent_path(File.Path)))
    for (const std::string &Each : {Folder.str(), resolvePath(Folder, "build")})
      if (auto Found = Load(Each); !Found || *Found)
        return Found;
  return nullptr;
}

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
                                        const Database::Entry *Entry,
                                        ArrayRef<std::string> Added) const {
  std::string Named = Options.Compiler;
  if (Named.empty())
    Named = File.Settings->Compiler;
  if (Named.empty() && Entry)
    Named = Entry->Compiler;
  bool IsC = Lang == Language::C;
  Expected<Compiler> Result =
      Compilers.get((IsC ? "c " : "c++ ") + Named, [&] { return findCompiler(Named, Lang); });
  if (!Result)
    return Result;

  Strings &Flags = Result->Flags;
  if (!Entry || Entry->Source.empty() || Entry->Lang != Lang)
    Flags.emplace_back(IsC ? "-std=gnu17" : "-std=gnu++20");
  if (Entry)
    llvm::append_range(Flags, flagsFor(Lang, Entry->Flags));
  llvm::append_range(Flags, flagsFor(Lang, Added));
  if (!Entry) {
    // After the user's own folders, which are searched first.
    std::string Root = rootFor(File.Path);
    for (const std::string &Folder : {Root, Root + "/include", Root + "/src"})
      if (isDirectory(Folder))
        Flags.push_back("-I" + Folder);
  }
  return Result;
}

Expected<Toolchain> Project::toolchainFor(const Document &File, std::optional<Language> Asked,
                                          ArrayRef<std::string> ExampleFlags) const {
  auto Known = databaseFor(File);
  if (!Known)
    return Known.takeError();
  Expected<SortedArguments> Added = addedArguments(File, ExampleFlags);
  if (!Added)
    return Added.takeError();

  std::optional<Language> Lang = Asked;
  if (!Lang && isCxxOnly(File.Path))
    Lang = Language::Cxx;
  else if (!Lang && File.Kind == FileKind::Source)
    Lang = Language::C;
  Database::Choice Choice =
      *Known ? (*Known)->choose(File, Lang, Added->Compile) : Database::Choice();
  if (Choice.Chosen && Choice.Chosen->Source == File.Path && !Asked)
    Lang = Choice.Chosen->Lang;
  if (!Lang)
    Lang = Added->Lang.value_or(Choice.Chosen ? Choice.Chosen->Lang : Language::Cxx);

  Toolchain Result{.Link = Added->Link,
                   .Origin = Choice.Chosen ? Choice.Reason : "the defaults and the command line"};
  if (Error Failure = compilerFor(File, *Lang, Choice.Chosen, Added->Compile).moveInto(Result.With))
    return Failure;
  for (const std::string &Path : llvm::concat<std::string>(Added->Sources, Added->Link))
    if (Path.starts_with("/") && !isFile(Path) && !isDirectory(Path) &&
        llvm::sys::path::has_extension(Path))
      return makeError("cannot link " + displayPath(Path) + ": no such file");
  for (const std::string &Path : Added->Sources) {
    Expected<Compiler> With =
        compilerFor(File, languageOfSource(Path), Choice.Chosen, Added->Compile);
    if (!With)
      return With.takeError();
    Result.Sources.push_back({Path, std::move(*With)});
  }
  return Result;
}

/// The sources under \p Root that are named like one of its headers.
static Expected<std::vector<Database::Entry>> sourcesNamedLikeHeaders(StringRef Root) {
  using llvm::sys::path::stem;
  Expected<Strings> Files = walkDirectory(Root, [](StringRef) { return true; });
  if (!Files)
    return Files.takeError();
  llvm::sort(*Files);
  llvm::StringSet<> Headers;
  for (const std::string &Path : *Files)
    if (kindOfFile(Path) == FileKind::Header)
      Headers.insert(stem(Path));
  std::vector<Database::Entry> Entries;
  for (const std::string &Path : *Files)
    if (kindOfFile(Path) == FileKind::Source && Headers.contains(stem(Path)))
      Entries.push_back({.Source = Path, .Lang = languageOfSource(Path)});
  return Entries;
}

Expected<Suppliers> Project::findSuppliers(const Document &File, const Database *Known) const {
  Expected<SortedArguments> Added = addedArguments(File, {});
  if (!Added)
    return Added.takeError();
  ArrayRef<Database::Entry> Listed = Known ? Known->entries() : ArrayRef<Database::Entry>();
  bool ListsSources = !Listed.empty() && !Listed.front().Source.empty();
  std::vector<Database::Entry> Guessed;
  if (!ListsSources)
    if (Error Failure = sourcesNamedLikeHeaders(rootFor(File.Path)).moveInto(Guessed))
      return Failure;

  LibrarySources All;
  for (const Database::Entry &Each : ListsSources ? Listed : ArrayRef(Guessed)) {
    const Database::Entry *Flags = ListsSources ? &Each : Listed.data();
    // An entry whose compiler is missing offers nothing, and spoils no other.
    if (auto With = llvm::expectedToStdOptional(
            compilerFor(File, Each.Lang, Listed.empty() ? nullptr : Flags, Added->Compile)))
      All.push_back({Each.Source, std::move(*With)});
  }
  std::set<std::string> Folders;
  for (const Database::Entry &Each : ListsSources ? Listed : ArrayRef<Database::Entry>())
    Folders.insert(Each.Directory);
  return Suppliers{std::move(All),
                   findDependencies(Strings(Folders.begin(), Folders.end()), rootFor(File.Path))};
}

Expected<std::shared_ptr<const Suppliers>> Project::suppliersFor(const Document &File) const {
  auto Known = databaseFor(File);
  if (!Known)
    return Known.takeError();
  std::string Key = rootFor(File.Path) + "\n" + (*Known ? (*Known)->path() : "");
  return SuppliersByRoot.get(Key, [&]() -> Expected<std::shared_ptr<const Suppliers>> {
    Expected<Suppliers> Found = findSuppliers(File, Known->get());
    if (!Found)
      return Found.takeError();
    return std::make_shared<const Suppliers>(std::move(*Found));
  });
}

} // namespace docproof

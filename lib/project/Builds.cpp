// Which build a file belongs to.

#include "lib/project/Emulator.h"
#include "lib/project/FindBuild.h"
#include "lib/project/Project.h"
#include "lib/support/Files.h"

#include "llvm/Support/FileSystem.h"

namespace docproof {

void Project::notify(const Twine &Message) const {
  std::scoped_lock Lock(Mutex);
  Notices.insert(Message.str());
}

Strings Project::notices() const {
  std::scoped_lock Lock(Mutex);
  return {Notices.begin(), Notices.end()};
}

/// Null if \p Folder has no database.
Expected<Project::BuildPointer> Project::loadBuild(const std::string &Folder) const {
  return Builds.get(Folder, [&]() -> Expected<BuildPointer> {
    Build Result;
    if (Error Failure = loadDatabase(Folder, Options.BuildConfig).moveInto(Result.Listed))
      return Failure;
    if (!Result.Listed)
      return nullptr;
    if (Error Failure = readBuildModel(*Result.Listed).moveInto(Result.Model))
      return Failure;
    if (std::optional<std::string> Newer =
            findNewerThanDatabase(*Result.Listed, Result.Model.Folder)) {
      // People copy it to the root for their editor.
      if (const std::string &Own = Result.Model.Folder;
          !Own.empty() && Own != realPath(Folder) && isFile(Own + "/compile_commands.json"))
        return loadBuild(Own);
      return makeError(
          displayPath(Result.Listed->Path) + " is older than " + *Newer +
          ", so its flags and sources may be wrong; write it again, with " +
          (Result.Model.Folder.empty() ? "bear -- make -B" : "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"));
    }
    Result.Modules = ModuleIndex(*Result.Listed);
    if (!Result.Model.Folder.empty())
      Result.Objects = std::make_shared<BuiltObjects>(Result.Model.Folder, *Result.Listed);
    return std::make_shared<const Build>(std::move(Result));
  });
}

/// The one in \p Folder or in its build folders, or null.
Expected<Project::BuildPointer> Project::findBuildIn(StringRef Folder) const {
  if (auto Own = loadBuild(Folder.str()); !Own || *Own)
    return Own;
  Strings Found = findBuildFolders(Folder);
  if (Found.size() <= 1)
    return loadBuild(Found.empty() ? resolvePath(Folder, "build") : Found.front());
  std::map<std::pair<int64_t, int64_t>, std::string> ByTime;
  for (const std::string &Candidate : Found) {
    // One that is broken is reported if it is the one that is taken.
    auto Listed = llvm::expectedToStdOptional(loadDatabase(Candidate)).value_or(nullptr);
    ByTime[{Listed ? Listed->lastBuilt() : 0,
            writeTime(Candidate + "/compile_commands.json").value_or(0)}] = Candidate;
  }
  auto Configured = llvm::find_if(llvm::reverse(ByTime), [](const auto &Entry) {
    return !llvm::errorToBool(checkIsConfigured(Entry.second));
  });
  // One that was configured since the project's last change replaces those that were not.
  bool IsReplaced = Configured != ByTime.rend() && Configured != ByTime.rbegin() &&
                    Configured->first.second > ByTime.rbegin()->first.second;
  const std::string &Latest = (IsReplaced ? Configured : ByTime.rbegin())->second;
  notify("using " + displayPath(Latest) +
         (IsReplaced ? ", the last built that is up to date, of " : ", the last built of ") +
         counted(Found.size(), "build") + "; -p names another");
  return loadBuild(Latest);
}

static Error describeAsAnothers(const Database &Listed) {
  return makeError(displayPath(Listed.Path) + " was made for another folder, as it has " +
                   Listed.Commands.front().Source + "; write one for this folder");
}

/// Whether \p Root has its own copy of a source that \p Listed takes from elsewhere.
static bool isForAnotherCopy(const Database &Listed, StringRef Root) {
  if (!Listed.listsSources() || Listed.concerns(Root))
    return false;
  return llvm::any_of(Listed.Commands, [&](const CompileCommand &Command) {
    StringRef Folder = parent_path(Command.Source);
    return llvm::any_of(ancestors(Folder), [&](StringRef Above) {
      return isFile(resolvePath(Root, relativePath(Command.Source, Above)));
    });
  });
}

/// The nearest at or above \p Folder, or null. Another checkout's would test that one's sources.
Expected<Project::BuildPointer> Project::searchBuild(StringRef Folder) const {
  if (Folder.empty())
    return nullptr;
  return BuildsBySourceFolder.get(Folder.str(), [&]() -> Expected<BuildPointer> {
    auto IsAnothers = [&](const BuildPointer &Found) {
      return Found && Found->Listed->listsSources() && !Found->Listed->concerns(Folder);
    };
    Expected<BuildPointer> Own = findBuildIn(Folder);
    if (Own && IsAnothers(*Own))
      return describeAsAnothers(*(*Own)->Listed);
    if (!Own || *Own)
      return Own;
    Expected<BuildPointer> Outer = searchBuild(parent_path(Folder));
    if (Outer && llvm::sys::fs::exists(Folder + "/.git") && IsAnothers(*Outer))
      return nullptr;
    return Outer;
  });
}

Expected<Project::BuildPointer> Project::buildFor(const Document &File) const {
  static const auto None = std::make_shared<const Build>();
  Expected<Strings> Given = resolveArguments(Options.Arguments, currentDirectory());
  if (!Given)
    return Given.takeError();
  if (SortedArguments Sorted = sortArguments(*Given); !Sorted.Compile.empty() || Sorted.Lang)
    return None;
  const std::string &Named = Options.BuildDir.empty() ? File.Settings->BuildDir : Options.BuildDir;
  auto Found = Named.empty() ? searchBuild(parent_path(File.Path))
                             : loadBuild(isFile(Named) ? parent_path(Named).str() : Named);
  if (std::string Root = rootFor(File.Path);
      Found && *Found && !Named.empty() && OtherCopies.get(Named + "\n" + Root, [&] {
        return isForAnotherCopy(*(*Found)->Listed, Root);
      }))
    return describeAsAnothers(*(*Found)->Listed);
  if (!Found || *Found)
    return Found;
  if (!Named.empty())
    return makeError("no compile_commands.json or compile_flags.txt in " + displayPath(Named) +
                     "; CMake writes one with -DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
  if (StringRef Command = commandForDatabase(rootFor(File.Path)); !Command.empty())
    notify("no compile_commands.json was found, so the project's own compiler and flags are not "
           "used; this writes one: " +
           Command);
  return None;
}

ProjectView Project::viewOf(const Build &Configured, const Document &File) const {
  return {realPath(rootFor(File.Path)),
          Configured.Listed->Commands,
          Configured.Model.Targets,
          [this](const CompileCommand &Command, StringRef Header) {
            return Includes.closureOf(Command.Source, Command.IncludeFolders).contains(Header);
          },
          &Configured.Model.Installed,
          &Configured.Model.Macros};
}

Expected<Strings> Project::emulatorFor(const Document &File) const {
  if (File.Settings->Emulator)
    return *File.Settings->Emulator;
  // The build's emulator suits only the build's compiler.
  if (!Options.Compiler.empty() || !File.Settings->Compiler.empty())
    return Strings();
  Expected<BuildPointer> Found = buildFor(File);
  if (!Found)
    return Found.takeError();
  const std::string &Folder = (*Found)->Model.Folder;
  return Emulators.get(Folder, [&] { return Folder.empty() ? Strings() : readEmulator(Folder); });
}

Error Project::forEachBuild(ArrayRef<const Document *> Files,
                            llvm::function_ref<Error(const GeneratedFiles &)> Visit) const {
  std::set<std::string> Folders;
  for (const Document *File : Files) {
    Expected<BuildPointer> Found = buildFor(*File);
    if (!Found)
      return Found.takeError();
    if (const std::string &Folder = (*Found)->Model.Folder;
        !Folder.empty() && Folders.insert(Folder).second)
      if (Error Failure = Visit(GeneratedFiles(Folder, *(*Found)->Listed, *(*Found)->Objects)))
        return Failure;
  }
  return Error::success();
}

Error Project::checkGeneratedInputs(ArrayRef<const Document *> Files,
                                    const std::set<StringRef> &Inputs) const {
  return forEachBuild(Files,
                      [&](const GeneratedFiles &Made) { return Made.checkAreCurrent(Inputs); });
}

Error Project::addGeneratedFiles(ArrayRef<const Document *> Files, Strings &Paths) const {
  std::set<std::string> Sources;
  for (const std::string &Path : Paths)
    Sources.insert(realPath(Path));
  return forEachBuild(Files, [&](const GeneratedFiles &Made) {
    llvm::append_range(Paths, Made.madeFrom(Sources));
    return Error::success();
  });
}

} // namespace docproof

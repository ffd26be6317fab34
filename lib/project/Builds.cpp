// Which build a file belongs to.

#include "lib/project/Emulator.h"
#include "lib/project/FindBuild.h"
#include "lib/project/Project.h"
#include "lib/support/Files.h"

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
    if (Error Failure = loadDatabase(Folder).moveInto(Result.Listed))
      return Failure;
    if (!Result.Listed)
      return nullptr;
    if (Error Failure = readBuildModel(*Result.Listed).moveInto(Result.Model))
      return Failure;
    Result.Modules = ModuleIndex(*Result.Listed);
    if (!Result.Model.Folder.empty())
      Result.Objects = std::make_shared<BuiltObjects>(Result.Model.Folder, *Result.Listed);
    return std::make_shared<const Build>(std::move(Result));
  });
}

/// The nearest at or above \p Folder, or null.
Expected<Project::BuildPointer> Project::searchBuild(StringRef Folder) const {
  if (Folder.empty())
    return nullptr;
  return BuildsBySourceFolder.get(Folder.str(), [&]() -> Expected<BuildPointer> {
    if (auto Own = loadBuild(Folder.str()); !Own || *Own)
      return Own;
    Strings Found = findBuildFolders(Folder);
    if (Found.empty()) {
      auto Flags = loadBuild(resolvePath(Folder, "build"));
      return !Flags || *Flags ? std::move(Flags) : searchBuild(parent_path(Folder));
    }
    if (Found.size() == 1)
      return loadBuild(Found.front());
    std::map<std::pair<int64_t, int64_t>, std::string> ByTime;
    for (const std::string &Candidate : Found) {
      // One that is broken is reported if it is the one that is taken.
      auto Listed = llvm::expectedToStdOptional(loadDatabase(Candidate)).value_or(nullptr);
      ByTime[{Listed ? Listed->lastBuilt() : 0,
              writeTime(Candidate + "/compile_commands.json").value_or(0)}] = Candidate;
    }
    const std::string &Latest = ByTime.rbegin()->second;
    notify("using " + displayPath(Latest) + ", the last built of " +
           counted(Found.size(), "build") + "; -p names another");
    return loadBuild(Latest);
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
  return {realPath(rootFor(File.Path)), Configured.Listed->Commands, Configured.Model.Targets,
          [this](const CompileCommand &Command, StringRef Header) {
            return Includes.closureOf(Command.Source, Command.IncludeFolders).contains(Header);
          }};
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

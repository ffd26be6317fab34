#include "lib/project/Targets.h"

#include "lib/project/LinkSteps.h"
#include "lib/project/OutOfDate.h"
#include "lib/support/Files.h"

#include <re2/re2.h>

namespace docproof {
namespace {

/// "z" for `-lz` and for a path of `libz.so.1`.
std::optional<std::string> libraryNameOf(StringRef Word) {
  static const RE2 Name(R"(-l([\w+.:-]+)|/(?:.*/)?(?:lib)?([^/]+?)\.(?:a|so[.\d]*))", RE2::Latin1);
  std::string Short;
  std::string Long;
  return RE2::FullMatch({Word.data(), Word.size()}, Name, &Short, &Long)
             ? std::optional(Short + Long)
             : std::nullopt;
}

/// CMake's `.o/HASH`, with `CMAKE_INTERMEDIATE_DIR_STRATEGY=SHORT`.
bool isShortFolder(StringRef Folder) { return filename(parent_path(Folder)) == ".o"; }

/// The target's folder that holds an object: `CMakeFiles/NAME.dir`, a short one, or Meson's `NAME.p`.
StringRef objectFolderOf(StringRef Path, StringRef Build) {
  StringRef Found;
  for (StringRef Folder : ancestors(Path))
    if (isInside(parent_path(Folder), Build) &&
        (Folder.ends_with(".dir") || Folder.ends_with(".p") || isShortFolder(Folder)))
      Found = Folder;
  return Found;
}

void addOnce(auto &All, const auto &New) {
  if (!llvm::is_contained(All, New))
    All.push_back(New);
}

class ModelReader {
public:
  ModelReader(const Database &Listed, StringRef Folder)
      : Listed(Listed), Result{.Folder = Folder.str(), .Installed = InstalledFiles(Folder)} {}

  BuildModel read(ArrayRef<LinkStep> Steps) {
    llvm::StringSet<> Objects;
    for (auto [Index, Command] : llvm::enumerate(Listed.Commands))
      if (StringRef Folder = objectFolderOf(Command.Output, Result.Folder); !Folder.empty()) {
        Result.Targets[targetIn(Folder)].Sources.push_back(Index);
        Objects.insert(Command.Output);
      }
    for (const LinkStep &Step : Steps)
      for (const std::string &Output : Step.Outputs) {
        ByOutput[Output] = targetIn(objectFolderOf(Step.ObjectFolder, Result.Folder));
        OwnNames.insert(libraryNameOf(Output).value_or(""));
      }
    for (const LinkStep &Step : Steps)
      // The steps of other configurations take objects that are not listed.
      if (!llvm::any_of(Step.Inputs,
                        [&](StringRef Input) {
                          return isInside(Input, Step.ObjectFolder) && Input.ends_with(".o");
                        }) ||
          llvm::any_of(Step.Inputs, [&](StringRef Input) { return Objects.contains(Input); }) ||
          Result.Targets[ByOutput[Step.Outputs.front()]].Sources.empty())
        addStep(Step, ByOutput[Step.Outputs.front()]);
    addPrerequisites();
    addSearchedLibraries();
    for (const std::string &Path : findConfigureInputs(Result.Folder))
      if (Path.ends_with(".cmake") || isOneOf(filename(Path), {"CMakeLists.txt", "meson.build"}))
        Result.Macros.read(Path, readIfPresent(Path));
    if (isFile(Result.Folder + "/build.ninja"))
      inferUses(isDirectory(Result.Folder + "/meson-info") ? TargetKind::Archive
                                                           : TargetKind::Objects);
    return std::move(Result);
  }

private:
  size_t targetIn(StringRef Folder) {
    auto [Entry, IsNew] = ByFolder.try_emplace(Folder, Result.Targets.size());
    if (IsNew)
      Result.Targets.push_back({.Name = nameOf(Folder)});
    return Entry->second;
  }

  std::string nameOf(StringRef Folder) {
    if (isShortFolder(Folder) && NamesByFolder.empty())
      for (auto &[Path, Name] : readTargetNames(Result.Folder))
        NamesByFolder[objectFolderOf(Path, Result.Folder)] = std::move(Name);
    return NamesByFolder.contains(Folder) ? NamesByFolder[Folder]
                                          : llvm::sys::path::stem(Folder).str();
  }

  void addStep(const LinkStep &Step, size_t Index) {
    Target &Own = Result.Targets[Index];
    Own.Kind = Step.Kind;
    Own.Linker = Step.Linker;
    Own.FileName = filename(Step.Outputs.back());
    Own.IsInstalled = llvm::any_of(
        Step.Outputs, [&](const std::string &Path) { return Result.Installed.contains(Path); });
    for (const std::string &Output : Step.Prerequisites)
      if (auto Maker = ByOutput.find(Output); Maker != ByOutput.end() && !Own.isLinked())
        Prerequisites.emplace_back(Index, Maker->second);
    for (const std::string &Input : Step.Inputs)
      if (auto Maker = ByOutput.find(Input); Maker != ByOutput.end()) {
        addOnce(Own.Uses, Maker->second);
      } else if (auto Holder = ByFolder.find(objectFolderOf(Input, Result.Folder));
                 Holder != ByFolder.end() && Input.ends_with(".o")) {
        if (Holder->second != Index)
          addOnce(Own.Contains, Holder->second);
      } else if (libraryNameOf(Input) || Input.starts_with("-L")) {
        addOnce(Own.Dependencies, Input);
        offer(Input);
      }
  }

  /// What an archive waits for may be its library, or only have been named in `add_dependencies`.
  /// It is the latter if something links the archive without it.
  void addPrerequisites() {
    for (auto [Waiting, Awaited] : Prerequisites)
      if (Result.Targets[Awaited].Kind == TargetKind::Objects ||
          llvm::none_of(Result.Targets, [&](const Target &User) {
            return User.isLinked() && &User != &Result.Targets[Awaited] &&
                   llvm::is_contained(User.Uses, Waiting) &&
                   !llvm::is_contained(User.Uses, Awaited);
          }))
        addOnce(Result.Targets[Waiting].Uses, Awaited);
  }

  /// An installed library that is named like one of the project's is an old copy of it.
  void offer(const std::string &Library) {
    if (std::optional<std::string> Name = libraryNameOf(Library);
        Name ? !OwnNames.contains(*Name) : Library.starts_with("-L/"))
      addOnce(Result.Offers, Library);
  }

  void addSearchedLibraries() {
    static const RE2 Package(R"((?m)^\w+_DIR:\w+=(/.*?)\r?$)", RE2::Latin1);
    std::string Cache = readIfPresent(Result.Folder + "/CMakeCache.txt");
    std::string Text = Cache + readIfPresent(Result.Folder + "/meson-info/intro-dependencies.json");
    re2::StringPiece Rest(Cache);
    for (std::string Folder; RE2::FindAndConsume(&Rest, Package, &Folder);)
      for (const std::string &File : expandGlob(patternUnder(Folder, "*[Tt]argets-*.cmake")))
        Text += llvm::join(llvm::split(readIfPresent(File), "${_IMPORT_PREFIX}"),
                           prefixOfPackage(Folder));
    llvm::SmallVector<StringRef> Words;
    llvm::SplitString(Text, Words, " \t\r\n\"':;,=[]()");
    for (StringRef Word : Words)
      if (startsWithOneOf(Word, {"-l", "-L"}) ||
          (Word.starts_with("/") && Word.contains("lib") && !isInside(Word, Result.Folder)))
        offer(Word.str());
  }

  static StringRef prefixOfPackage(StringRef Folder) {
    for (StringRef Above : ancestors(Folder))
      if (isOneOf(filename(Above), {"lib", "lib64", "share"}))
        return parent_path(Above);
    return parent_path(Folder);
  }

  /// Meson does not record what an archive depends on, nor CMake's Ninja files what an object
  /// library does. That is linked wherever it is. One that nothing links may depend on any library.
  void inferUses(TargetKind Unrecorded) {
    for (auto [Index, Own] : llvm::enumerate(Result.Targets))
      for (size_t Other = 0; Own.Kind == Unrecorded && Other < Result.Targets.size(); ++Other)
        if (llvm::all_of(Result.Targets, [&](const Target &User) {
              return !llvm::is_contained(llvm::concat<const size_t>(User.Uses, User.Contains),
                                         Index) ||
                     llvm::is_contained(User.Uses, Other);
            }))
          Own.MayUse.push_back(Other);
  }

  const Database &Listed;
  BuildModel Result;
  llvm::StringMap<size_t> ByFolder;
  llvm::StringMap<size_t> ByOutput;
  llvm::StringMap<std::string> NamesByFolder;
  llvm::StringSet<> OwnNames;
  /// Pairs of targets: one that is not linked, and one that must be built before it.
  std::vector<std::pair<size_t, size_t>> Prerequisites;
};

} // namespace

Expected<BuildModel> readBuildModel(const Database &Listed) {
  if (!Listed.listsSources())
    return BuildModel();
  for (StringRef Folder : ancestors(Listed.Commands.front().Directory)) {
    if (!isFile(Folder + "/CMakeCache.txt") && !isDirectory(Folder + "/meson-info"))
      continue;
    if (!isFile(Folder + "/build.ninja") && !isFile(Folder + "/CMakeFiles/Makefile2"))
      break;
    if (Error Failure = checkIsConfigured(Folder))
      return Failure;
    auto Steps = isFile(Folder + "/build.ninja") ? readNinjaSteps(Folder) : readMakeSteps(Folder);
    if (!Steps)
      return Steps.takeError();
    return ModelReader(Listed, Folder).read(*Steps);
  }
  return BuildModel();
}

} // namespace docproof

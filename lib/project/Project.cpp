// Which files there are, and which configuration each has.

#include "lib/project/Project.h"

#include "lib/project/ConfigFile.h"
#include "lib/project/Renderers.h"
#include "lib/project/Walk.h"
#include "lib/support/Files.h"

#include "llvm/Support/FileSystem.h"

namespace docproof {

/// The nearest one above \p Folder's own, or an empty string.
static std::string parentConfigOf(StringRef Folder) {
  auto Holder = Folder == "/" ? std::nullopt : findAbove(parent_path(Folder), ConfigFileName);
  return Holder ? resolvePath(*Holder, ConfigFileName) : "";
}

static Expected<Config> readConfig(StringRef Path) {
  if (Path.empty())
    return Config();
  Expected<std::string> Text = readText(Path);
  if (!Text)
    return Text.takeError();
  Expected<Config> Base =
      readConfig(inheritsParent(*Text) ? parentConfigOf(parent_path(Path)) : "");
  if (!Base)
    return Base;
  Base->Origins.push_back(Path.str());
  return parseConfig(*Text, Path, parent_path(Path), std::move(*Base));
}

/// A check that goes away in one folder is easily missed.
void Project::noteDroppedKeys(StringRef Path, const Config &Own) const {
  std::string Above = Own.Origins.size() == 1 && Options.ConfigFile.empty()
                          ? parentConfigOf(parent_path(Path))
                          : "";
  Config Parent = llvm::expectedToStdOptional(readConfig(Above)).value_or(Config());
  std::string Text = Above.empty() ? "" : readIfPresent(Path);
  for (auto [Key, IsDropped] : {std::pair("Require", !Parent.Require.empty()),
                                {"Blocks", Parent.Blocks != BlockPolicy::Stated}})
    if (IsDropped && !Text.contains(Key + std::string(":")) &&
        !Text.contains("InheritParentConfig"))
      notify(displayPath(Path) + " drops the " + Key + " of " + displayPath(Above) +
             "; set InheritParentConfig to true to keep it, or to false");
}

Expected<std::shared_ptr<const Config>> Project::loadConfig(StringRef Path) const {
  Config Settings;
  if (Error Failure = readConfig(Path).moveInto(Settings))
    return Failure;
  noteDroppedKeys(Path, Settings);
  for (const auto &[Yaml, Option] : Options.Overrides)
    if (Error Failure = parseConfig(Yaml, Option, currentDirectory(), Settings).moveInto(Settings))
      return Failure;
  return std::make_shared<const Config>(std::move(Settings));
}

Expected<std::shared_ptr<const Config>> Project::configFor(StringRef File) const {
  return ConfigsByFolder.get(parent_path(File).str(), [&] {
    std::string Path = Options.ConfigFile;
    if (Path.empty())
      if (auto Holder = findAbove(parent_path(File), ConfigFileName))
        Path = resolvePath(*Holder, ConfigFileName);
    return ConfigsByFile.get(Path, [&] { return loadConfig(Path); });
  });
}

std::string Project::rootFor(StringRef File) const {
  StringRef Directory = parent_path(File);
  return Roots.get(Directory.str(), [&] {
    if (auto Configured = findAbove(Directory, ConfigFileName)) {
      std::string Path = resolvePath(*Configured, ConfigFileName);
      while (inheritsParent(readIfPresent(Path)) && !parentConfigOf(parent_path(Path)).empty())
        Path = parentConfigOf(parent_path(Path));
      return parent_path(Path).str();
    }
    return findAbove(Directory, ".git").value_or(currentDirectory());
  });
}

Expected<Strings> Project::findFiles(ArrayRef<std::string> Paths) const {
  // A bad configuration is reported when a file under it is looked up.
  auto IsWanted = [&](StringRef Path) {
    auto Settings = llvm::expectedToStdOptional(configFor(Path));
    return !Settings || !isExcluded(Path, **Settings);
  };
  Strings Files;
  for (const std::string &Path : Paths) {
    if (isDirectory(Path)) {
      if (auto Settings = configFor(Path + "/."); !Settings)
        return Settings.takeError();
      Expected<Strings> Found = walkDirectory(Path, IsWanted);
      if (!Found)
        return Found.takeError();
      llvm::append_range(Files, *Found);
    } else if (!llvm::sys::fs::exists(Path)) {
      return makeError(displayPath(Path) + ": no such file or directory");
    } else if (!kindOfFile(Path) && !isBareHeader(Path)) {
      return makeError(displayPath(Path) +
                       " is not a C, C++, Doxygen, Markdown, reStructuredText or AsciiDoc file");
    } else {
      Files.push_back(Path);
    }
  }
  llvm::sort(Files);
  Files.erase(llvm::unique(Files), Files.end());
  std::erase_if(Files, std::not_fn(IsWanted));
  return Files;
}

const RendererSettings &Project::rendererFor(StringRef File, FileKind Kind) const {
  return Renderers.get(std::to_string(std::to_underlying(Kind)) + parent_path(File).str(), [&] {
    // The configuration may be in a folder of its own, below the Doxyfile.
    std::string Root = findAbove(parent_path(File), ".git").value_or(rootFor(File));
    return readRendererSettings(parent_path(File), Root, Kind);
  });
}

std::string Project::runnerFor(StringRef File, StringRef Tag) const {
  if (Tag.contains('/'))
    return {};
  std::string Root = rootFor(File);
  for (StringRef Folder : ancestors(parent_path(File))) {
    for (const std::string &Name : {Tag.str(), Tag.lower()})
      if (std::string Path = resolvePath(Folder, "runners/" + Name); isFile(Path))
        return Path;
    if (Folder == Root || !isInside(Folder, Root))
      break;
  }
  return {};
}

} // namespace docproof

#include "lib/project/OutOfDate.h"

#include "lib/project/FindBuild.h"
#include "lib/project/LinkSteps.h"
#include "lib/support/Files.h"
#include "lib/support/Process.h"

#include "llvm/ADT/SetVector.h"

#include <re2/re2.h>
#include <set>

namespace docproof {

Strings findConfigureInputs(StringRef Folder) {
  Strings Inputs;
  // With several configurations, the rule is in the second file.
  for (StringRef Name : {"build.ninja", "CMakeFiles/common.ninja"}) {
    std::string Ninja = readIfPresent(resolvePath(Folder, Name));
    for (StringRef Rule : {": RERUN_CMAKE ", ": REGENERATE_BUILD "})
      llvm::append_range(Inputs,
                         splitNinjaPaths(StringRef(Ninja).split(Rule).second.split('\n').first));
  }
  std::string Make = readIfPresent(resolvePath(Folder, "CMakeFiles/Makefile.cmake"));
  llvm::append_range(
      Inputs, splitCommand(
                  StringRef(Make).split("set(CMAKE_MAKEFILE_DEPENDS").second.split("\n  )").first));
  std::string Sources =
      cmakeCacheEntry(readIfPresent(Folder.str() + "/CMakeCache.txt"), "CMAKE_HOME_DIRECTORY");
  bool HoldsSources = !Sources.empty() && isInside(realPath(Sources), realPath(Folder));
  Strings Own;
  for (const std::string &Input : Inputs) {
    std::string Path = resolvePath(Folder, Input);
    bool IsTheBuilds =
        isInside(Path, Folder) &&
        (!HoldsSources || Path.ends_with("/CMakeCache.txt") || Path.contains("/CMakeFiles/"));
    // CMake's own modules change with any update of the system.
    bool IsTheSystems =
        Path.contains("/share/cmake") && (Sources.empty() || !isInside(Path, Sources));
    if (!IsTheBuilds && !IsTheSystems)
      Own.push_back(std::move(Path));
  }
  return Own;
}

namespace {

/// When that last succeeded. CMake touches other files even if it fails.
int64_t configuredAt(StringRef Folder) {
  return writeTime(resolvePath(Folder, "CMakeFiles/TargetDirectories.txt"))
      .value_or(writeTime(resolvePath(Folder, "build.ninja")).value_or(0));
}

std::optional<std::string> findChangedBuildInput(StringRef Folder) {
  // The options, each with a file that is written once they have been applied.
  for (auto [Options, Applied] : {std::pair("CMakeCache.txt", "CMakeFiles/cmake.check_cache"),
                                  {"meson-private/coredata.dat", "build.ninja"}})
    if (std::string Path = resolvePath(Folder, Options);
        writeTime(Path) > writeTime(resolvePath(Folder, Applied)).value_or(INT64_MAX))
      return Path;
  int64_t ConfiguredAt = configuredAt(Folder);
  for (const std::string &Path : findConfigureInputs(Folder))
    if (writeTime(Path).value_or(INT64_MAX) > ConfiguredAt)
      return Path;
  return std::nullopt;
}

/// Not the lists of dependencies, which Make writes itself.
Strings withIncludedMakefiles(const std::string &Makefile, StringRef Top) {
  static const RE2 Include(R"((?m)^[-s]?include[ \t]+(.+))", RE2::Latin1);
  static const RE2 Settings(R"((?i)\.ma?ke?$|(^|/)(config|make)[^/]*$)", RE2::Latin1);
  llvm::SetVector<std::string, Strings, std::set<std::string>> All;
  All.insert(Makefile);
  for (size_t I = 0; I < All.size(); ++I) {
    std::string Text = readIfPresent(All[I]);
    re2::StringPiece Rest(Text);
    for (std::string Names; RE2::FindAndConsume(&Rest, Include, &Names);)
      for (const std::string &Name : splitCommand(Names))
        if (RE2::PartialMatch(Name, Settings) && !Name.contains("dep") && !Name.ends_with(".d"))
          // A variable that starts the path mostly stands for one of these.
          for (StringRef Folder : {parent_path(Makefile), Top})
            All.insert(resolvePath(Folder,
                                   Name.starts_with("$") ? Name.substr(Name.find('/') + 1) : Name));
  }
  return All.takeVector();
}

/// Runs CMake's own check of `file(GLOB ... CONFIGURE_DEPENDS)`, without the line that writes.
bool haveGlobsChanged(StringRef Folder) {
  static const RE2 Touch(R"((?m)^\s*file\(TOUCH.*$)", RE2::Latin1);
  std::string Script = readIfPresent(Folder.str() + "/CMakeFiles/VerifyGlobs.cmake");
  if (!RE2::GlobalReplace(&Script, Touch, ""))
    return false;
  auto Temporary = llvm::expectedToStdOptional(Scratch::create());
  std::string Path = Temporary ? (*Temporary)->newPath("globs", ".cmake") : "";
  std::string CMake =
      cmakeCacheEntry(readIfPresent(Folder.str() + "/CMakeCache.txt"), "CMAKE_COMMAND");
  if (llvm::errorToBool(writeFile(Path, Script)))
    return true;
  auto Done = llvm::expectedToStdOptional(
      runToEnd({{isFile(CMake) ? CMake : "cmake", "-P", Path}}, std::chrono::minutes(1)));
  return !Done || Done->Output.contains("GLOB mismatch");
}

} // namespace

Error checkIsConfigured(StringRef Folder) {
  std::optional<std::string> Changed = findChangedBuildInput(Folder);
  if (!Changed && !haveGlobsChanged(Folder))
    return Error::success();
  return makeError(
      (Changed ? displayPath(*Changed) : "the list of files that a glob matches") +
      " has changed since " + displayPath(Folder) +
      " was configured, so its flags and sources may be wrong; build it, or configure it again");
}

std::optional<std::string> findNewerThanDatabase(const Database &Listed, StringRef BuildFolder) {
  // Files that one command writes are this close.
  constexpr int64_t Margin = 50'000'000;
  int64_t WrittenAt = writeTime(Listed.Path).value_or(0) + Margin;
  if (!BuildFolder.empty())
    return configuredAt(BuildFolder) > WrittenAt
               ? std::optional("the configuration of " + displayPath(BuildFolder))
               : std::nullopt;
  // A Makefile may pass its flags on to those in the folders below it.
  StringRef Top = parent_path(Listed.Path);
  std::set<StringRef> Directories;
  for (const CompileCommand &Command : Listed.Commands)
    for (StringRef Folder :
         Command.Source.empty() ? std::vector<StringRef>() : ancestors(Command.Directory))
      if (Folder == Command.Directory || isInside(Folder, Top))
        Directories.insert(Folder);
  for (StringRef Folder : Directories)
    for (StringRef Name : {"GNUmakefile", "makefile", "Makefile"})
      for (const std::string &Path : withIncludedMakefiles(resolvePath(Folder, Name), Top))
        if (writeTime(Path) > WrittenAt)
          return displayPath(Path);
  return std::nullopt;
}

} // namespace docproof

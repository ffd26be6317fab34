#include "lib/project/OutOfDate.h"

#include "lib/project/FindBuild.h"
#include "lib/project/LinkSteps.h"
#include "lib/support/Files.h"
#include "lib/support/Process.h"
#include <re2/re2.h>

namespace docproof {
namespace {

/// A file that the build would be configured again for, such as an edited CMakeLists.txt.
std::optional<std::string> findChangedBuildInput(StringRef Folder) {
  Strings Inputs;
  std::string Ninja = readIfPresent(resolvePath(Folder, "build.ninja"));
  for (StringRef Rule : {": RERUN_CMAKE ", ": REGENERATE_BUILD "})
    llvm::append_range(Inputs,
                       splitNinjaPaths(StringRef(Ninja).split(Rule).second.split('\n').first));
  std::string Make = readIfPresent(resolvePath(Folder, "CMakeFiles/Makefile.cmake"));
  llvm::append_range(
      Inputs, splitCommand(
                  StringRef(Make).split("set(CMAKE_MAKEFILE_DEPENDS").second.split("\n  )").first));
  int64_t ConfiguredAt = 0;
  for (StringRef Output : {"build.ninja", "CMakeFiles/cmake.check_cache", "Makefile"})
    ConfiguredAt = std::max(ConfiguredAt, writeTime(resolvePath(Folder, Output)).value_or(0));
  for (const std::string &Input : Inputs)
    // The project's are outside the folder. CMake's own modules change with any update of the system.
    if (std::string Path = resolvePath(Folder, Input);
        !isInside(Path, Folder) && !StringRef(Path).contains("/share/cmake") &&
        writeTime(Path).value_or(INT64_MAX) > ConfiguredAt)
      return Path;
  return std::nullopt;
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
  return !Done || StringRef(Done->Output).contains("GLOB mismatch");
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

GeneratedFiles::GeneratedFiles(StringRef Folder)
    : Folder(Folder), IsNinja(isFile(Folder + "/build.ninja")) {
  IsNinja ? readNinja() : readMakefiles();
}

void GeneratedFiles::readNinja() {
  const std::string &Text = Texts.emplace_back(readIfPresent(Folder + "/build.ninja"));
  for (StringRef Row : llvm::split(Text, '\n'))
    if (auto [Outputs, Rest] = Row.split(": "); Outputs.consume_front("build "))
      for (const std::string &Output : splitNinjaPaths(Outputs))
        InputsByOutput[Output].push_back(Rest.split(" || ").first.split(' ').second);
  // A command may leave its output alone if it would be the same. The log has when it last ran.
  std::string Log = readIfPresent(Folder + "/.ninja_log");
  for (StringRef Row : llvm::split(Log, '\n')) {
    llvm::SmallVector<StringRef> Fields;
    Row.split(Fields, '\t');
    if (Fields.size() == 5)
      llvm::to_integer(Fields[2], CheckedAt[Fields[3]]);
  }
}

void GeneratedFiles::readMakefiles() {
  std::string Targets = readIfPresent(Folder + "/CMakeFiles/TargetDirectories.txt");
  for (StringRef Target : llvm::split(Targets, '\n'))
    for (StringRef Row :
         llvm::split(Texts.emplace_back(readIfPresent(Target.str() + "/build.make")), '\n'))
      if (auto [Output, Inputs] = Row.split(": ");
          !Inputs.empty() && !startsWithOneOf(Row, {"\t", "#"}))
        InputsByOutput[llvm::join(splitCommand(Output), " ")].push_back(Inputs);
  // Make keeps no log. But a build ends by removing its progress notes from this folder, which
  // leaves the folder clearly newer than all that is in it. Configuring does not.
  constexpr int64_t Margin = 20'000'000;
  int64_t FolderAt = writeTime(Folder + "/CMakeFiles").value_or(0);
  if (llvm::all_of(expandGlob(patternUnder(Folder, "CMakeFiles/*")), [&](const std::string &Path) {
        return !isFile(Path) || writeTime(Path).value_or(0) + Margin < FolderAt;
      }))
    LastMakeAt = FolderAt;
}

std::optional<std::string> GeneratedFiles::findChangedInput(const std::string &Output,
                                                            llvm::StringSet<> &Visited) const {
  auto Recipe = InputsByOutput.find(Output);
  if (Recipe == InputsByOutput.end() || !Visited.insert(Output).second)
    return std::nullopt;
  std::optional<int64_t> MadeAt = writeTime(resolvePath(Folder, Output));
  for (StringRef Inputs : Recipe->second)
    for (const std::string &Input : IsNinja ? splitNinjaPaths(Inputs) : splitCommand(Inputs)) {
      std::string Path = resolvePath(Folder, Input);
      if (MadeAt && isFile(Path) &&
          writeTime(Path) > std::max({*MadeAt, CheckedAt.lookup(Output), LastMakeAt}))
        return Path;
      if (std::optional<std::string> Earlier = findChangedInput(Input, Visited))
        return Earlier;
    }
  return std::nullopt;
}

Error GeneratedFiles::checkAreCurrent(const std::set<StringRef> &Paths) const {
  llvm::StringSet<> Visited;
  for (StringRef Path : Paths)
    if (auto Input = findChangedInput(
            isInside(Path, Folder) ? relativePath(Path, Folder) : Path.str(), Visited))
      return makeError(displayPath(*Input) + " has changed since " + displayPath(Path) +
                       " was generated from it; build first");
  return Error::success();
}

} // namespace docproof

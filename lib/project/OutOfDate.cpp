#include "lib/project/OutOfDate.h"

#include "lib/project/FindBuild.h"
#include "lib/project/LinkSteps.h"
#include "lib/support/Files.h"
#include "lib/support/Process.h"
#include <re2/re2.h>

namespace docproof {
namespace {

/// The project's files that the build is configured from, such as its CMakeLists.txt.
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

std::optional<std::string> findChangedBuildInput(StringRef Folder) {
  int64_t ConfiguredAt = 0;
  for (StringRef Output : {"build.ninja", "CMakeFiles/cmake.check_cache", "Makefile"})
    ConfiguredAt = std::max(ConfiguredAt, writeTime(resolvePath(Folder, Output)).value_or(0));
  for (const std::string &Path : findConfigureInputs(Folder))
    if (writeTime(Path).value_or(INT64_MAX) > ConfiguredAt)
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

GeneratedFiles::GeneratedFiles(StringRef Folder, const Database &Listed,
                               const BuiltObjects &Objects)
    : Folder(Folder), Objects(Objects), IsNinja(isFile(Folder + "/build.ninja")) {
  IsNinja ? readNinja(Listed) : readMakefiles();
}

void GeneratedFiles::readNinja(const Database &Listed) {
  for (StringRef Name : {"/build.ninja", "/CMakeFiles/common.ninja"})
    Texts.push_back(readIfPresent(Folder + Name.str()));
  // Each configuration has a file of its own, and its name in the paths of its objects.
  for (const std::string &Path : expandGlob(patternUnder(Folder, "CMakeFiles/impl-*.ninja")))
    if (RE2 Part(R"((\.dir|/\.o/\w+)/)" +
                     RE2::QuoteMeta(llvm::sys::path::stem(Path).split('-').second.str()) + "/",
                 RE2::Latin1);
        llvm::any_of(Listed.Commands, [&](const CompileCommand &Command) {
          return RE2::PartialMatch(Command.Output, Part);
        }))
      Texts.push_back(readIfPresent(Path));
  Strings Outputs;
  for (StringRef Text : Texts)
    for (StringRef Row : llvm::split(Text, '\n')) {
      if (Row.consume_front("build ")) {
        auto [Written, Rest] = Row.split(": ");
        Outputs = splitNinjaPaths(Written);
        for (const std::string &Output : Outputs)
          InputsByOutput[Output].push_back(Rest.split(" || ").first.split(' ').second);
      } else if (Row.starts_with("rule ")) {
        Outputs.clear();
      } else if (Row.ltrim().starts_with("depfile = ")) {
        for (const std::string &Output : Outputs)
          DependencyFiles[Output] = llvm::join(splitNinjaPaths(Row.split(" = ").second), " ");
      }
    }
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
  static const RE2 Listed(R"re("([^"]+)" "(?:gcc|custom)" "([^"]+)")re", RE2::Latin1);
  for (StringRef Target : llvm::split(Targets, '\n')) {
    std::string Text = readIfPresent(Target.str() + "/DependInfo.cmake");
    re2::StringPiece Rest(Text);
    for (std::string Output, File; RE2::FindAndConsume(&Rest, Listed, &Output, &File);)
      DependencyFiles[Output] = File;
    readByproducts(Target);
  }
  // Make keeps no log. But a build ends by removing its progress notes from this folder, which
  // leaves the folder clearly newer than all that is in it. Configuring does not.
  constexpr int64_t Margin = 20'000'000;
  int64_t FolderAt = writeTime(Folder + "/CMakeFiles").value_or(0);
  if (llvm::all_of(expandGlob(patternUnder(Folder, "CMakeFiles/*")), [&](const std::string &Path) {
        return !isFile(Path) || writeTime(Path).value_or(0) + Margin < FolderAt;
      }))
    LastMakeAt = FolderAt;
}

/// A command's byproducts have no rule, and show only among what its target cleans. So they are taken
/// to come from all that target's custom commands.
void GeneratedFiles::readByproducts(StringRef TargetFolder) {
  std::string Script = readIfPresent(TargetFolder.str() + "/cmake_clean.cmake");
  Strings Byproducts;
  Strings Outputs;
  int64_t LastRunAt = 0;
  for (const std::string &Name :
       splitCommand(StringRef(Script).split("REMOVE_RECURSE").second.split("\n)").first)) {
    std::string Path = resolvePath(parent_path(parent_path(TargetFolder)), Name);
    std::string Output = spelling(Path);
    if (!InputsByOutput.contains(Output)) {
      Byproducts.push_back(std::move(Output));
    } else if (llvm::none_of(InputsByOutput[Output], [](StringRef Input) {
                 return Input.ends_with("/flags.make") || Input.ends_with("/build.make");
               })) {
      Outputs.push_back(std::move(Output));
      LastRunAt = std::max(LastRunAt, writeTime(Path).value_or(0));
    }
  }
  for (const std::string &Name : Outputs.empty() ? Strings() : Byproducts) {
    InputsByOutput.try_emplace(Name);
    Companions[Name] = Outputs;
    CheckedAt[Name] = LastRunAt;
  }
}

std::string GeneratedFiles::spelling(StringRef Path) const {
  return isInside(Path, Folder) ? relativePath(Path, Folder) : Path.str();
}

Strings GeneratedFiles::inputsOf(StringRef Output) const {
  Strings Inputs;
  for (StringRef Written : InputsByOutput.lookup(Output))
    llvm::append_range(Inputs, IsNinja ? splitNinjaPaths(Written) : splitCommand(Written));
  for (const std::string &Companion : Companions.lookup(Output))
    llvm::append_range(Inputs, inputsOf(Companion));
  Strings Found = IsNinja ? Objects.loggedInputsOf(resolvePath(Folder, Output)) : Strings();
  if (std::string File = DependencyFiles.lookup(Output); !File.empty())
    llvm::append_range(Found, parseMakeRule(readIfPresent(resolvePath(Folder, File))));
  for (const std::string &Path : Found)
    Inputs.push_back(spelling(resolvePath(Folder, Path)));
  return Inputs;
}

std::optional<std::string> GeneratedFiles::findChangedInput(const std::string &Output,
                                                            llvm::StringSet<> &Visited) const {
  if (!InputsByOutput.contains(Output) || !Visited.insert(Output).second)
    return std::nullopt;
  std::optional<int64_t> MadeAt = writeTime(resolvePath(Folder, Output));
  for (const std::string &Input : inputsOf(Output)) {
    std::string Path = resolvePath(Folder, Input);
    if (MadeAt && isFile(Path) &&
        writeTime(Path) > std::max({*MadeAt, CheckedAt.lookup(Output), LastMakeAt}))
      return Path;
    if (std::optional<std::string> Earlier = findChangedInput(Input, Visited))
      return Earlier;
  }
  return std::nullopt;
}

Strings GeneratedFiles::madeFrom(const std::set<std::string> &Sources) const {
  auto IsSource = [&](StringRef Name) {
    return Sources.contains(realPath(resolvePath(Folder, Name)));
  };
  if (llvm::any_of(findConfigureInputs(Folder), IsSource))
    return {Folder};
  llvm::StringMap<std::vector<StringRef>> OutputsByInput;
  for (StringRef Output : InputsByOutput.keys())
    for (const std::string &Input : inputsOf(Output))
      OutputsByInput[Input].push_back(Output);
  std::vector<StringRef> Pending;
  llvm::copy_if(OutputsByInput.keys(), std::back_inserter(Pending), IsSource);
  Strings Made;
  for (llvm::StringSet<> Visited; !Pending.empty();) {
    StringRef Input = Pending.back();
    Pending.pop_back();
    for (StringRef Output : OutputsByInput.lookup(Input)) {
      if (!Visited.insert(Output).second)
        continue;
      Pending.push_back(Output);
      if (std::string Path = resolvePath(Folder, Output); isFile(Path))
        Made.push_back(std::move(Path));
    }
  }
  return Made;
}

Error GeneratedFiles::checkAreCurrent(const std::set<StringRef> &Paths) const {
  llvm::StringSet<> Visited;
  for (StringRef Path : Paths)
    if (auto Input = findChangedInput(spelling(Path), Visited))
      return makeError(displayPath(*Input) + " has changed since " + displayPath(Path) +
                       " was generated from it; build first");
  return Error::success();
}

} // namespace docproof

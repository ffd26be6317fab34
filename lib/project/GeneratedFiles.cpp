#include "lib/project/GeneratedFiles.h"

#include "lib/project/FindBuild.h"
#include "lib/project/LinkSteps.h"
#include "lib/project/OutOfDate.h"
#include "lib/support/Files.h"

#include <re2/re2.h>

namespace docproof {

GeneratedFiles::GeneratedFiles(StringRef Folder, const Database &Listed,
                               const BuiltObjects &Objects)
    : Folder(Folder), Objects(Objects), IsNinja(isFile(Folder + "/build.ninja")) {
  IsNinja ? readNinja(Listed) : readMakefiles();
  std::string Sources =
      cmakeCacheEntry(readIfPresent(Folder.str() + "/CMakeCache.txt"), "CMAKE_HOME_DIRECTORY");
  for (const auto &[Output, Recipe] : Recipes) {
    if (filename(parent_path(Output)) != "CMakeFiles" || Output.ends_with(".util") ||
        isFile(resolvePath(Folder, Output)))
      continue;
    static const RE2 Copies(R"( -E copy|\b(cp|rsync) )", RE2::Latin1);
    CustomTarget &New = AlwaysRun[Output.str()] = {.Copies = RE2::PartialMatch(Recipe, Copies)};
    Strings Words = splitCommand(Recipe);
    for (auto [Before, Word] : llvm::zip(Words, llvm::drop_begin(Words, !Words.empty())))
      if (StringRef Path = StringRef(Word).substr(Word.find('=') + 1);
          Before != "cd" && Path.starts_with("/") && isInside(Path, Sources) &&
          !isInside(Path, Folder))
        New.Paths.push_back(resolvePath("/", Path));
  }
}

void GeneratedFiles::readNinja(const Database &Listed) {
  for (StringRef Name : {"/build.ninja", "/CMakeFiles/common.ninja"})
    Texts.push_back(readIfPresent(Folder + Name.str()));
  if (std::string Name = findNinjaConfiguration(Folder, Listed); !Name.empty())
    Texts.push_back(readIfPresent(Folder + "/CMakeFiles/impl-" + Name + ".ninja"));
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
      } else if (Row.ltrim().starts_with("COMMAND = ")) {
        for (const std::string &Output : Outputs) {
          Recipes[Output] = Row.split(" = ").second;
          if (Output != Outputs.front())
            Companions[Output] = {Outputs.front()};
        }
      } else if (Row.ltrim().starts_with("depfile = ")) {
        for (const std::string &Output : Outputs)
          DependencyFiles[Output] = llvm::join(splitNinjaPaths(Row.split(" = ").second), " ");
      }
    }
  // A command may leave its output alone if it would be the same. The log has when it last ran.
  std::string Log = readIfPresent(Folder + "/.ninja_log");
  LastBuildAt = writeTime(Folder + "/.ninja_log").value_or(0);
  for (StringRef Row : llvm::split(Log, '\n')) {
    llvm::SmallVector<StringRef> Fields;
    Row.split(Fields, '\t');
    if (Fields.size() == 5)
      llvm::to_integer(Fields[2], CheckedAt[Fields[3]]);
  }
}

void GeneratedFiles::readMakefiles() {
  std::string Targets = readIfPresent(Folder + "/CMakeFiles/TargetDirectories.txt");
  std::string Output;
  for (StringRef Target : llvm::split(Targets, '\n'))
    for (StringRef Row :
         llvm::split(Texts.emplace_back(readIfPresent(Target.str() + "/build.make")), '\n'))
      if (Row.starts_with("\t")) {
        Recipes[Output] += Row;
      } else if (!Row.starts_with("#") && (Row.contains(": ") || Row.ends_with(":"))) {
        auto [Written, Inputs] = Row.split(": ");
        Output = llvm::join(splitCommand(Written.rtrim(':')), " ");
        InputsByOutput[Output].push_back(Inputs);
      }
  static const RE2 Listed(R"re("([^"]+)" "(?:gcc|custom)" "([^"]+)")re", RE2::Latin1);
  for (StringRef Target : llvm::split(Targets, '\n')) {
    std::string Text = readIfPresent(Target.str() + "/DependInfo.cmake");
    re2::StringPiece Rest(Text);
    for (std::string File; RE2::FindAndConsume(&Rest, Listed, &Output, &File);)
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
    LastBuildAt = FolderAt;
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

Strings GeneratedFiles::declaredInputsOf(StringRef Output) const {
  Strings Inputs;
  for (StringRef Written : InputsByOutput.lookup(Output))
    llvm::append_range(Inputs, IsNinja ? splitNinjaPaths(Written) : splitCommand(Written));
  return Inputs;
}

Strings GeneratedFiles::inputsOf(StringRef Output) const {
  Strings Inputs = declaredInputsOf(Output);
  for (const std::string &Companion : IsNinja ? Strings() : Companions.lookup(Output))
    llvm::append_range(Inputs, inputsOf(Companion));
  Strings Found = IsNinja ? Objects.loggedInputsOf(resolvePath(Folder, Output)) : Strings();
  if (std::string File = DependencyFiles.lookup(Output); !File.empty())
    llvm::append_range(Found, parseMakeRule(readIfPresent(resolvePath(Folder, File))));
  for (const std::string &Path : Found)
    Inputs.push_back(spelling(resolvePath(Folder, Path)));
  return Inputs;
}

/// A custom target runs in every build, so it need not say what it reads or writes. Its command shows
/// some of that: the files that it names, for its byproducts, and the original of a file that it copies.
Strings GeneratedFiles::undeclaredInputsOf(StringRef Output) const {
  Strings Inputs;
  if (Output.starts_with("/"))
    return Inputs;
  for (const auto &[Name, Target] : AlwaysRun)
    for (const std::string &Path : Target.Paths) {
      if (llvm::is_contained(Companions.lookup(Output), Name) ||
          (Target.Copies && filename(Path) == filename(Output)))
        Inputs.push_back(Path);
      for (StringRef Tail = Target.Copies ? Output : ""; !Tail.empty();
           Tail = Tail.split('/').second)
        Inputs.push_back(resolvePath(Path, Tail));
    }
  std::erase_if(Inputs, [](StringRef Path) { return !isFile(Path); });
  return Inputs;
}

/// When the build last found \p Output current, or made it so.
int64_t GeneratedFiles::checkedAt(StringRef Output) const {
  // With Make, a command that leaves its output alone leaves no trace. The last build may have been of
  // another target, so it counts only for those that are known to do that.
  static const RE2 LeavesAlone(R"(if_(different|newer)|cmake.* -P )", RE2::Latin1);
  Strings Makers = Companions.lookup(Output);
  Makers.emplace_back(Output);
  bool MayBeLeftAlone = !IsNinja && llvm::any_of(Makers, [&](StringRef Maker) {
    return RE2::PartialMatch(Recipes.lookup(Maker), LeavesAlone);
  });
  return std::max(CheckedAt.lookup(Output), MayBeLeftAlone ? LastBuildAt : 0);
}

std::optional<std::string> GeneratedFiles::findChangedInput(const std::string &Output,
                                                            llvm::StringSet<> &Visited) const {
  if (!Visited.insert(Output).second)
    return std::nullopt;
  auto IsNewerThan = [&](const std::string &Path, int64_t Checked) {
    std::string Made = resolvePath(Folder, Output);
    std::optional<int64_t> MadeAt = writeTime(Made);
    if (!MadeAt || !isFile(Path) || writeTime(Path) <= std::max(*MadeAt, Checked))
      return false;
    // A copy is current whatever its age.
    std::string Bytes = readIfPresent(Made);
    return Bytes.empty() || Bytes != readIfPresent(Path);
  };
  for (const std::string &Path : undeclaredInputsOf(Output))
    if (IsNewerThan(Path, LastBuildAt))
      return Path;
  if (!InputsByOutput.contains(Output))
    return std::nullopt;
  for (const std::string &Input : declaredInputsOf(Output))
    if (std::string Path = resolvePath(Folder, Input);
        !isInside(Path, Folder) && !InputsByOutput.contains(Input) && !writeTime(Path))
      return Path;
  int64_t Checked = checkedAt(Output);
  for (const std::string &Input : inputsOf(Output)) {
    std::string Path = resolvePath(Folder, Input);
    if (IsNewerThan(Path, Checked))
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
  // Nothing says where a custom target puts its copies.
  for (const auto &[Name, Target] : AlwaysRun)
    for (const std::string &Path : Target.Copies ? Target.Paths : Strings())
      if (llvm::any_of(Sources, [&](StringRef Source) { return isInside(Source, realPath(Path)); }))
        return {Folder};
  llvm::StringMap<std::vector<StringRef>> OutputsByInput;
  for (StringRef Output : InputsByOutput.keys()) {
    for (const std::string &Input : inputsOf(Output))
      OutputsByInput[Input].push_back(Output);
    for (const std::string &Input :
         Companions.contains(Output) ? undeclaredInputsOf(Output) : Strings())
      OutputsByInput[Input].push_back(Output);
  }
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
                       " was generated from it; build first" +
                       (IsNinja ? "" : ", and if that leaves it as it is, touch it"));
  // Make's outputs are deleted when their command changes.
  Strings Generated;
  for (StringRef Output : Visited.keys())
    if (IsNinja && InputsByOutput.contains(Output))
      Generated.emplace_back(Output);
  return Objects.checkCommandsOf(Generated);
}

} // namespace docproof

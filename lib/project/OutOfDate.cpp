#include "lib/project/OutOfDate.h"

#include "lib/model/Document.h"
#include "lib/project/LinkSteps.h"
#include "lib/support/Files.h"
#include "llvm/ADT/StringSet.h"
#include <deque>
#include <set>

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

/// What the build makes each of its files from. Paths are spelt as in the build's own files.
class Recipes {
public:
  explicit Recipes(StringRef Folder) : Folder(Folder), IsNinja(isFile(Folder + "/build.ninja")) {
    IsNinja ? readNinja() : readMakefiles();
  }

  /// A generated source or header, and a file that has changed since it was made.
  std::optional<std::pair<std::string, std::string>> findOldCode() {
    for (const std::string &Output : GeneratedCode)
      if (auto Input =
              isFile(resolvePath(Folder, Output)) ? findChangedInput(Output) : std::nullopt)
        return std::pair(resolvePath(Folder, Output), *Input);
    return std::nullopt;
  }

private:
  void add(const std::string &Output, StringRef Inputs) {
    InputsByOutput[Output].push_back(Inputs);
    if (isCode(kindOfFile(Output).value_or(FileKind::Unread)))
      GeneratedCode.insert(Output);
  }

  void readNinja() {
    for (StringRef Row :
         llvm::split(Texts.emplace_back(readIfPresent(Folder + "/build.ninja")), '\n'))
      if (auto [Outputs, Rest] = Row.split(": "); Outputs.consume_front("build "))
        for (const std::string &Output : splitNinjaPaths(Outputs))
          add(Output, Rest.split(" || ").first.split(' ').second);
    // A command may leave its output alone if it would be the same. The log has when it last ran.
    std::string Log = GeneratedCode.empty() ? "" : readIfPresent(Folder + "/.ninja_log");
    for (StringRef Row : llvm::split(Log, '\n')) {
      llvm::SmallVector<StringRef> Fields;
      Row.split(Fields, '\t');
      if (Fields.size() == 5)
        llvm::to_integer(Fields[2], CheckedAt[Fields[3]]);
    }
  }

  void readMakefiles() {
    std::string Targets = readIfPresent(Folder + "/CMakeFiles/TargetDirectories.txt");
    for (StringRef Target : llvm::split(Targets, '\n'))
      for (StringRef Row :
           llvm::split(Texts.emplace_back(readIfPresent(Target.str() + "/build.make")), '\n'))
        if (auto [Output, Inputs] = Row.split(": ");
            !Inputs.empty() && !startsWithOneOf(Row, {"\t", "#"}))
          add(llvm::join(splitCommand(Output), " "), Inputs);
    // Make keeps no log, but each build notes its progress in this folder.
    AllCheckedAt = writeTime(Folder + "/CMakeFiles").value_or(0);
  }

  std::optional<std::string> findChangedInput(const std::string &Output) {
    if (!Visited.insert(Output).second)
      return std::nullopt;
    std::optional<int64_t> MadeAt = writeTime(resolvePath(Folder, Output));
    for (StringRef Inputs : InputsByOutput.lookup(Output))
      for (const std::string &Input : IsNinja ? splitNinjaPaths(Inputs) : splitCommand(Inputs)) {
        std::string Path = resolvePath(Folder, Input);
        if (MadeAt && isFile(Path) &&
            writeTime(Path) > std::max({*MadeAt, CheckedAt.lookup(Output), AllCheckedAt}))
          return Path;
        if (std::optional<std::string> Earlier = findChangedInput(Input))
          return Earlier;
      }
    return std::nullopt;
  }

  std::string Folder;
  bool IsNinja;
  std::deque<std::string> Texts;
  llvm::StringMap<llvm::SmallVector<StringRef, 1>> InputsByOutput;
  std::set<std::string> GeneratedCode;
  llvm::StringMap<int64_t> CheckedAt;
  int64_t AllCheckedAt = 0;
  llvm::StringSet<> Visited;
};

} // namespace

Error checkBuildIsUpToDate(StringRef Folder) {
  if (std::optional<std::string> Changed = findChangedBuildInput(Folder))
    return makeError(
        displayPath(*Changed) + " has changed since " + displayPath(Folder) +
        " was configured, so its flags and sources may be wrong; build it, or configure it again");
  if (auto Old = Recipes(Folder).findOldCode())
    return makeError(displayPath(Old->second) + " has changed since " + displayPath(Old->first) +
                     " was generated from it; build first");
  return Error::success();
}

} // namespace docproof

#include "lib/project/FindBuild.h"

#include "lib/support/Files.h"

#include "llvm/Support/JSON.h"

#include <re2/re2.h>

namespace docproof {

/// A macro that differs between presets becomes a wildcard, so inheritance need not be followed.
static void addPresetPatterns(const std::string &File, llvm::StringSet<> &Visited, Strings &Into) {
  static const RE2 Macro(R"(\$\w*\{[^}]*\})");
  // CMake itself rejects a file that is no JSON, so that has no build.
  auto Root = llvm::expectedToStdOptional(llvm::json::parse(normalizeText(readIfPresent(File))));
  const llvm::json::Object *Fields = Root ? Root->getAsObject() : nullptr;
  if (!Fields || !Visited.insert(File).second)
    return;
  if (const llvm::json::Array *Others = Fields->getArray("include"))
    for (const llvm::json::Value &Other : *Others)
      addPresetPatterns(resolvePath(parent_path(File), Other.getAsString().value_or("")), Visited,
                        Into);
  if (const llvm::json::Array *Presets = Fields->getArray("configurePresets"))
    for (const llvm::json::Value &Preset : *Presets) {
      std::string Pattern = Preset.getAsObject()
                                ? Preset.getAsObject()->getString("binaryDir").value_or("").str()
                                : "";
      for (auto [Name, Value] : {std::pair<StringRef, StringRef>("${sourceDir}", "."),
                                 {"${sourceParentDir}", ".."},
                                 {"$env{HOME}", getenv("HOME")}})
        if (Pattern.starts_with(Name))
          Pattern.replace(0, Name.size(), Value);
      RE2::GlobalReplace(&Pattern, Macro, "*");
      if (!Pattern.empty())
        Into.push_back(Pattern);
    }
}

/// False if CMake says that \p Build is another project's.
static bool mayBuild(StringRef Build, StringRef Source) {
  std::string SourceFolder =
      cmakeCacheEntry(readIfPresent(resolvePath(Build, "CMakeCache.txt")), "CMAKE_HOME_DIRECTORY");
  return SourceFolder.empty() || isInside(realPath(SourceFolder), realPath(Source));
}

Strings findBuildFolders(StringRef Folder) {
  Strings Patterns{"build"};
  if (!commandForDatabase(Folder).empty() || isFile(Folder + "/.docproof.yaml") ||
      isDirectory(Folder + "/.git") || Folder == currentDirectory()) {
    Patterns.insert(Patterns.end(), {"build/*", "out/build/*", "builddir", "cmake-build-*"});
    llvm::StringSet<> Visited;
    for (StringRef Name : {"CMakeUserPresets.json", "CMakePresets.json"})
      addPresetPatterns(resolvePath(Folder, Name), Visited, Patterns);
  }
  Strings Found;
  for (const std::string &Pattern : Patterns)
    for (const std::string &File :
         expandGlob(patternUnder(Folder, Pattern + "/compile_commands.json")))
      if (StringRef Build = parent_path(File);
          !llvm::is_contained(Found, Build) && (Pattern == "build" || mayBuild(Build, Folder)))
        Found.push_back(Build.str());
  return Found;
}

StringRef commandForDatabase(StringRef Folder) {
  return isFile(Folder + "/CMakeLists.txt")
             ? "cmake -S . -B build -DCMAKE_EXPORT_COMPILE_COMMANDS=ON"
         : isFile(Folder + "/meson.build") ? "meson setup builddir"
         : isFile(Folder + "/Makefile")    ? "bear -- make -B"
                                           : "";
}

std::string cmakeCacheEntry(StringRef Cache, StringRef Name) {
  StringRef Row = Cache.split(("\n" + Name + ":").str()).second.split('\n').first;
  return Row.split('=').second.rtrim().str();
}

} // namespace docproof

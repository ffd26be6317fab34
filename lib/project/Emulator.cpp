#include "lib/project/Emulator.h"

#include "lib/project/FindBuild.h"
#include "lib/support/Files.h"
#include "lib/support/Process.h"
#include "llvm/ADT/StringExtras.h"
#include <re2/re2.h>

namespace docproof {

static Strings splitCMakeList(StringRef List) {
  Strings Words;
  for (StringRef Word : llvm::split(List, ';'))
    if (!Word.empty())
      Words.push_back(Word.str());
  return Words;
}

/// A toolchain file is a program, so CMake runs it, in a project that has no languages.
static Expected<Strings> askToolchainFile(const std::string &Toolchain, const std::string &Cache) {
  // What the user gave with -D, which the file may read.
  static const RE2 Given(R"((?m)^(\w+:(?:UNINITIALIZED|PATH|STRING)=.*?)\r?$)", RE2::Latin1);
  auto Folder = Scratch::create();
  if (!Folder)
    return Folder.takeError();
  const std::string &Path = (*Folder)->path();
  if (Error Failure = writeFile(Path + "/CMakeLists.txt",
                                "cmake_minimum_required(VERSION 3.13)\nproject(probe NONE)\n"
                                "file(WRITE emulator \"${CMAKE_CROSSCOMPILING_EMULATOR}\")\n"))
    return Failure;
  Strings Arguments{cmakeCacheEntry(Cache, "CMAKE_COMMAND"),
                    "-S",
                    Path,
                    "-B",
                    Path + "/build",
                    "-G",
                    cmakeCacheEntry(Cache, "CMAKE_GENERATOR"),
                    "-DCMAKE_MAKE_PROGRAM=" + cmakeCacheEntry(Cache, "CMAKE_MAKE_PROGRAM")};
  re2::StringPiece Rest(Cache);
  for (std::string Entry; RE2::FindAndConsume(&Rest, Given, &Entry);)
    Arguments.push_back("-D" + Entry);
  Arguments.push_back("-DCMAKE_TOOLCHAIN_FILE=" + Toolchain);
  Expected<Completion> Done = runToEnd({Arguments, Path}, std::chrono::minutes(1));
  if (!Done)
    return Done.takeError();
  if (!Done->succeeded())
    return makeError("cannot tell which emulator " + displayPath(Toolchain) +
                     " names; set Emulator, or use --no-run. CMake says: " + Done->Output);
  return splitCMakeList(readIfPresent(Path + "/emulator"));
}

static Expected<Strings> readFromCMake(const std::string &Folder) {
  static const RE2 Included(R"re((?m)^include\("(.*)"\))re", RE2::Latin1);
  std::string Cache = readIfPresent(Folder + "/CMakeCache.txt");
  std::string System;
  for (const std::string &Path : expandGlob(patternUnder(Folder, "CMakeFiles/*/CMakeSystem.cmake")))
    System += readIfPresent(Path);
  std::string Toolchain;
  if (System.contains("set(CMAKE_CROSSCOMPILING \"TRUE\")") &&
      RE2::PartialMatch(System, Included, &Toolchain))
    return askToolchainFile(Toolchain, Cache);
  return splitCMakeList(cmakeCacheEntry(Cache, "CMAKE_CROSSCOMPILING_EMULATOR"));
}

/// The strings of a Meson or Python value that is only a string or a list of them.
static std::optional<Strings> readLiterals(const std::string &Value) {
  static const RE2 Literal(R"([\s\[,]*'([^'\\@]*)'[\s\],]*)", RE2::Latin1);
  re2::StringPiece Rest(Value);
  Strings Words;
  for (std::string Word; RE2::Consume(&Rest, Literal, &Word);)
    Words.push_back(Word);
  return Rest.empty() ? std::optional(Words) : std::nullopt;
}

static Expected<Strings> readFromMeson(const std::string &Folder) {
  static const RE2 CrossFiles(R"((?m)^cross_file = (.*))", RE2::Latin1);
  static const RE2 Wrapper(R"((?m)^\s*exe_wrapper\s*=\s*(\[[^\]]*\][^#\n]*|[^#\n]*))", RE2::Latin1);
  std::string Value;
  RE2::PartialMatch(readIfPresent(Folder + "/meson-private/cmd_line.txt"), CrossFiles, &Value);
  Strings Emulator;
  // A later file overrides an earlier one.
  for (const std::string &File : readLiterals(Value).value_or(Strings())) {
    if (!RE2::PartialMatch(readIfPresent(resolvePath(Folder, File)), Wrapper, &Value))
      continue;
    std::optional<Strings> Words = readLiterals(Value);
    if (!Words)
      return makeError("the exe_wrapper in " + displayPath(File) +
                       " is not plain text; set Emulator, or use --no-run");
    Emulator = std::move(*Words);
  }
  return Emulator;
}

Expected<Strings> readEmulator(const std::string &BuildFolder) {
  return isFile(BuildFolder + "/CMakeCache.txt") ? readFromCMake(BuildFolder)
                                                 : readFromMeson(BuildFolder);
}

} // namespace docproof

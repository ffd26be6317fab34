#include "lib/parse/CompilerFacts.h"

#include "lib/parse/ToolInvoker.h"
#include "lib/support/Serial.h"

#include "llvm/Support/MemoryBuffer.h"

#include <re2/re2.h>

namespace docproof {

bool CompilerFacts::isSystemFile(StringRef Path) const {
  return llvm::any_of(SystemFolders, [&](StringRef Folder) { return isInside(Path, Folder); });
}

static void readSearchPath(StringRef Messages, const Compiler &With, CompilerFacts &Into) {
  static const RE2 Absent("ignoring nonexistent directory \"(.*)\"", RE2::Latin1);
  bool IsListed = false;
  for (StringRef Row : llvm::split(Messages, '\n')) {
    IsListed = Row.ends_with("search starts here:") || (IsListed && Row.starts_with(" "));
    if (std::string Folder = Row.trim().str();
        RE2::FullMatch(Row.str(), Absent, &Folder) || (IsListed && Row.starts_with(" ")))
      Into.SearchPath.push_back(Folder);
  }
  for (const std::string &Folder : Into.SearchPath) {
    auto Flag = llvm::find_if(With.Flags, [&](StringRef Given) { return Given.ends_with(Folder); });
    if (Flag == With.Flags.end() || Flag->starts_with("-isystem") ||
        (Flag != With.Flags.begin() && Flag[-1] == "-isystem"))
      Into.SystemFolders.insert(Into.SystemFolders.end(), {Folder, realPath(Folder)});
  }
}

/// The files that set the compiler up, and the folders in which a new one would.
static std::map<std::string, std::string> stampsOfSetUp(StringRef Messages, const Compiler &With,
                                                        Strings &Settings) {
  static const RE2 Named(
      R"((?m)^(Configuration file: |Reading specs from |Selected GCC installation: | (?:"|))(/[^"\n]*?)(?:"| -E|$))",
      RE2::Latin1);
  Strings Paths{With.Path, realPath(With.Path)};
  re2::StringPiece Rest(Messages.data(), Messages.size());
  for (std::string Label, Path; RE2::FindAndConsume(&Rest, Named, &Label, &Path);) {
    if (Label.starts_with("Conf") || Label.starts_with("Read"))
      Settings.push_back(readIfPresent(Path));
    if (!Label.starts_with(" ") || isFile(Path))
      Paths.push_back(Path);
  }
  std::map<std::string, std::string> Stamps;
  for (const std::string &Path : Paths)
    for (const std::string &Place : {Path, parent_path(Path).str()})
      Stamps[Place] = stampOf(Place);
  return Stamps;
}

CompilerFacts askCompiler(const ToolInvoker &Invoker, const Cache &Store, Compiler With) {
  // The answer must not depend on whether these have been set yet. The key covers the modules.
  With.ModuleFlags.clear();
  Strings Parts{With.key()};
  for (const char *Name : {"CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "GCC_EXEC_PREFIX",
                           "COMPILER_PATH", "LIBRARY_PATH", "CCC_OVERRIDE_OPTIONS"})
    Parts.emplace_back(StringRef(getenv(Name)));
  Digest Key = digestOfParts(Parts);
  using Record = std::pair<CompilerFacts, std::map<std::string, std::string>>;
  if (auto Cached = decode<Record>(Store.load("compiler", Key));
      Cached && llvm::all_of(Cached->second, [](const auto &Stamp) {
        return stampOf(Stamp.first) == Stamp.second;
      }))
    return std::move(Cached->first);

  // If this fails, so does the first real use of the compiler, which has a file to name.
  Preprocessing Said =
      llvm::expectedToStdOptional(
          preprocessFile(Invoker, With, "/dev/null",
                         {"-v", "-dM", "-x", With.Lang == Language::C ? "c" : "c++"}))
          .value_or(Preprocessing());
  CompilerFacts Facts{.Identity = Key};
  if (!Said.Text || !Said.Messages.contains("End of search list."))
    return Facts;
  readSearchPath(Said.Messages, With, Facts);
  static const RE2 Standard(R"(#define (?:__cplusplus|__STDC_VERSION__) (\d+))");
  RE2::PartialMatch(*Said.Text, Standard, &Facts.Standard);
  Facts.IsClang = StringRef(*Said.Text).contains("#define __clang__ ");
  Facts.Target = StringRef(Said.Messages).split("\nTarget: ").second.split('\n').first;
  auto Stamps = stampsOfSetUp(Said.Messages, With, Parts);
  // The command lines that it shows hold all the flags, but temporary names too.
  RE2::GlobalReplace(&Said.Messages,
                     "(?:-dumpbase |" + RE2::QuoteMeta(Invoker.Folder.path()) + R"()[^\s']*)", "");
  Facts.Identity = digestOfParts({digestOfParts(Parts), *Said.Text, Said.Messages});
  // A script may run another compiler tomorrow, and a cache may move to another processor.
  auto Start = llvm::MemoryBuffer::getFileSlice(With.Path, 2, 0);
  bool IsScript = !Start || (*Start)->getBuffer() == "#!";
  if (!IsScript && !With.hasFlag({"-march=native", "-mcpu=native"}))
    Store.store("compiler", Key, encode(Record(Facts, Stamps)));
  return Facts;
}

} // namespace docproof

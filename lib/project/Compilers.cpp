#include "lib/project/Compilers.h"

#include "lib/project/Flags.h"
#include "lib/support/Files.h"
#include "lib/support/Process.h"

#include "llvm/Support/FileSystem.h"

namespace docproof {

static std::optional<std::string> find(StringRef Name) {
  return findProgram(Name, currentDirectory());
}

std::string siblingFor(Language Lang, const std::string &Path) {
  static constexpr std::array<std::pair<StringRef, StringRef>, 3> Drivers{
      {{"clang++", "clang"}, {"g++", "gcc"}, {"c++", "cc"}}};
  StringRef Name = filename(Path);
  if (Name.contains("++") == (Lang == Language::Cxx))
    return Path;
  for (auto [ForCxx, ForC] : Drivers) {
    auto [From, To] = Lang == Language::C ? std::pair(ForCxx, ForC) : std::pair(ForC, ForCxx);
    auto [Before, After] = Name.rsplit(From);
    if (Name.contains(From) && (Before.empty() || Before.ends_with("-")))
      return find((parent_path(Path) + "/" + Before + To + After).str()).value_or(Path);
  }
  return Path;
}

/// Covers the file behind a link, and the compiler behind ccache's.
static std::string identityOf(const std::string &Path) {
  Strings Files{realPath(Path)};
  if (filename(Files.front()).ends_with("cache"))
    for (StringRef Folder : llvm::split(StringRef(getenv("PATH")), ':'))
      Files.push_back(realPath((Folder + "/" + filename(Path)).str()));
  std::string Identity;
  for (const std::string &File : Files)
    if (llvm::sys::fs::file_status Status; !llvm::sys::fs::status(File, Status))
      Identity += (File + " " + Twine(Status.getSize()) + " " +
                   Twine(Status.getLastModificationTime().time_since_epoch().count()))
                      .str();
  return Identity;
}

Expected<Compiler> findCompiler(StringRef Named, Language Lang) {
  bool IsC = Lang == Language::C;
  Strings Words{Named.str()};
  if (Named.empty()) {
    Words = splitCommand(StringRef(getenv(IsC ? "CC" : "CXX")));
    Words = ArrayRef(Words).drop_while(isLauncher).vec();
  }
  if (Words.empty())
    Words = {find(IsC ? DOCPROOF_LLVM_BIN "/clang" : DOCPROOF_LLVM_BIN "/clang++")
                 .value_or(IsC ? "cc" : "c++")};

  std::optional<std::string> Found = find(Words.front());
  if (!Found)
    return makeError("cannot find the compiler '" + Words.front() +
                     "'; install it, or name another with --compiler");
  std::string Path = siblingFor(Lang, *Found);
  return Compiler{.Path = Path,
                  .Lang = Lang,
                  .Flags = Strings(Words.begin() + 1, Words.end()),
                  .Identity = identityOf(Path)};
}

} // namespace docproof

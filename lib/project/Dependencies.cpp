#include "lib/project/Dependencies.h"

#include "lib/support/Files.h"
#include "lib/support/Text.h"

#include "llvm/Support/FileSystem.h"

#include <re2/re2.h>

namespace docproof {

/// Link commands come first. A static library has none, so then what the build looked for.
static Strings buildFilesIn(ArrayRef<std::string> Folders) {
  Strings Files;
  for (const std::string &Folder : Folders) {
    Files.push_back(Folder + "/build.ninja");
    std::error_code Failure;
    for (llvm::sys::fs::directory_iterator Target(Folder + "/CMakeFiles", Failure), End;
         !Failure && Target != End; Target.increment(Failure))
      Files.push_back(Target->path() + "/link.txt");
  }
  llvm::sort(Files);
  for (const std::string &Folder : Folders)
    for (StringRef Name : {"CMakeCache.txt", "meson-info/intro-dependencies.json"})
      for (StringRef Holder : ancestors(Folder))
        if (std::string Path = resolvePath(Holder, Name);
            isFile(Path) && !llvm::is_contained(Files, Path))
          Files.push_back(Path);
  std::erase_if(Files, [](const std::string &Each) { return !isFile(Each); });
  return Files;
}

/// "z" for `-lz` and for a path of `libz.so.1`.
static std::optional<std::string> libraryNameOf(StringRef Word) {
  static const RE2 Name(R"(-l([\w+.-]+)|(?:[^-].*/)?lib([^/]+?)\.(?:a|so[.\d]*))", RE2::Latin1);
  std::string Short;
  std::string Long;
  if (!RE2::FullMatch({Word.data(), Word.size()}, Name, &Short, &Long))
    return std::nullopt;
  return Short + Long;
}

Strings findDependencies(ArrayRef<std::string> Folders, StringRef Root) {
  Strings Files = buildFilesIn(Folders);
  Strings OwnFolders{realPath(Root)};
  for (const std::string &Each : Files)
    if (isOneOf(filename(Each), {"build.ninja", "CMakeCache.txt"}))
      OwnFolders.push_back(realPath(parent_path(Each)));
  auto IsOwn = [&](StringRef Path) {
    return !Path.starts_with("/") ||
           llvm::any_of(OwnFolders, std::bind_front(isInside, realPath(Path)));
  };

  Strings Found;
  llvm::StringSet<> OwnNames;
  for (const std::string &File : Files) {
    std::string Text = llvm::expectedToStdOptional(readBytes(File)).value_or("");
    llvm::SmallVector<StringRef> Words;
    llvm::SplitString(Text, Words, " \t\r\n\"':;,=[]");
    for (auto [Before, Word] : llvm::zip(Words, llvm::drop_begin(Words))) {
      std::optional<std::string> Name =
          Word.starts_with("-l") || Word.contains("lib") ? libraryNameOf(Word) : std::nullopt;
      bool IsMade = isOneOf(Before, {"build", "-o", "qc"});
      if (Name && !Word.starts_with("-l") && (IsMade || IsOwn(Word)))
        OwnNames.insert(*Name);
      else if ((Name || (Word.starts_with("-L") && !IsOwn(Word.substr(2)))) &&
               !llvm::is_contained(Found, Word))
        Found.push_back(Word.str());
    }
  }
  std::erase_if(
      Found, [&](StringRef Each) { return OwnNames.contains(libraryNameOf(Each).value_or("")); });
  return Found;
}

} // namespace docproof

#include "lib/build/LibraryLocator.h"

namespace docproof {

static Strings defaultFolders(const Workshop &Shop, const Compiler &With) {
  Strings Command = compilerCommand(With);
  Command.emplace_back("-print-search-dirs");
  std::string Output =
      llvm::expectedToStdOptional(runTool(Shop, "link", Command)).value_or(Completion()).Output;
  StringRef Listed = StringRef(Output).split("libraries: =").second.split('\n').first;
  Strings Folders;
  for (StringRef Each : llvm::split(Listed, ':'))
    Folders.push_back(realPath(Each));
  // The linker's own, which the compiler does not list.
  Folders.emplace_back("/usr/local/lib");
  return Folders;
}

static std::optional<std::string> findIn(ArrayRef<std::string> Folders, StringRef Name) {
  for (const std::string &Folder : Folders)
    for (StringRef Extension : {".so", ".a"})
      if (std::string Path = (Folder + "/lib" + Name + Extension).str(); isFile(Path))
        return Path;
  return std::nullopt;
}

/// A `.so` may be a linker script, which names the real files.
static void addFile(const std::string &Path, ArrayRef<std::string> Folders, Strings &Into) {
  constexpr uint64_t LongestScript = 4096;
  std::string Text = llvm::expectedToStdOptional(readBytes(Path, LongestScript)).value_or("");
  if (!StringRef(Text).contains("INPUT") && !StringRef(Text).contains("GROUP")) {
    Into.push_back(Path);
    return;
  }
  llvm::SmallVector<StringRef> Words;
  llvm::SplitString(Text, Words, " \t\n(),");
  for (StringRef Each : Words)
    if (auto Named =
            Each.consume_front("-l") ? findIn(Folders, Each) : resolvePath(parent_path(Path), Each);
        Named && isFile(*Named))
      Into.push_back(*Named);
}

const Strings &LibraryLocator::locate(ArrayRef<std::string> Inputs, const Compiler &With) {
  return Located.get(With.key() + digestOfParts(Inputs), [&] {
    Strings Folders;
    for (StringRef Each : Inputs)
      if (Each.consume_front("-L"))
        Folders.push_back(Each.str());
    if (!Inputs.empty())
      llvm::append_range(Folders, defaultFolders(Shop, With));
    Strings Files;
    for (StringRef Each : Inputs)
      if (auto Path = Each.consume_front("-l") ? findIn(Folders, Each) : Each.str();
          Path && isFile(*Path))
        addFile(*Path, Folders, Files);
    return Files;
  });
}

} // namespace docproof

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

const Strings &LibraryLocator::locate(ArrayRef<std::string> Inputs, const Compiler &With) {
  return Located.get(With.key() + digestOfParts(Inputs), [&] {
    Strings Folders;
    for (StringRef Each : Inputs)
      if (Each.consume_front("-L"))
        Folders.push_back(Each.str());
    if (llvm::any_of(Inputs, [](StringRef Each) { return Each.starts_with("-l"); }))
      llvm::append_range(Folders, defaultFolders(Shop, With));
    Strings Files;
    for (StringRef Each : Inputs)
      if (auto Path = Each.consume_front("-l") ? findIn(Folders, Each) : Each.str();
          Path && isFile(*Path))
        Files.push_back(*Path);
    return Files;
  });
}

} // namespace docproof

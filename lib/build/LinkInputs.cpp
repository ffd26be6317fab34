#include "lib/build/LinkInputs.h"

namespace docproof {

static Strings defaultFolders(const Workshop &Shop, const Compiler &With) {
  const Digest &Key = Shop.Inputs.factsOf(With).Identity;
  std::optional<std::string> Output = Shop.Store.load("folders", Key);
  if (!Output) {
    Strings Command = compilerCommand(With);
    Command.emplace_back("-print-search-dirs");
    Output = llvm::expectedToStdOptional(runTool(Shop, "ask compiler", Command))
                 .value_or(Completion())
                 .Output;
    if (StringRef(*Output).contains("libraries: ="))
      Shop.Store.store("folders", Key, *Output);
  }
  Strings Folders;
  for (StringRef Folder :
       llvm::split(StringRef(*Output).split("libraries: =").second.split('\n').first, ':'))
    Folders.push_back(realPath(Folder));
  // The linker's own, which the compiler does not list.
  Folders.emplace_back("/usr/local/lib");
  return Folders;
}

/// The files that \p Argument names. A `.so` may be a linker script, which names others.
static Strings findFiles(StringRef Argument, ArrayRef<std::string> Folders, bool IsStatic,
                         bool IsInScript = false) {
  Strings Paths{Argument.str()};
  if (Argument.consume_front("-l"))
    for (const std::string &Folder : Folders)
      for (StringRef Extension : {IsStatic ? ".a" : ".so", ".a"})
        Paths.push_back(resolvePath(Folder, Argument.starts_with(":")
                                                ? Argument.drop_front().str()
                                                : ("lib" + Argument + Extension).str()));
  auto Found =
      llvm::find_if(Paths, [](StringRef Path) { return Path.starts_with("/") && isFile(Path); });
  if (Found == Paths.end())
    return {};
  constexpr uint64_t LongestScript = 4096;
  std::string Text = llvm::expectedToStdOptional(readBytes(*Found, LongestScript)).value_or("");
  if (IsInScript || !(StringRef(Text).contains("INPUT") || StringRef(Text).contains("GROUP")) ||
      StringRef(Text).contains('\0'))
    return {*Found};
  llvm::SmallVector<StringRef> Words;
  llvm::SplitString(Text, Words, " \t\n(),");
  Strings Files;
  for (StringRef Word : Words)
    llvm::append_range(
        Files,
        findFiles(Word.starts_with("-l") ? Word.str() : resolvePath(parent_path(*Found), Word),
                  Folders, IsStatic, true));
  return Files;
}

std::vector<LinkInput> locateInputs(const Workshop &Shop, const Compiler &With,
                                    ArrayRef<std::string> Arguments) {
  Strings Defaults = Arguments.empty() ? Strings() : defaultFolders(Shop, With);
  Strings Folders;
  for (StringRef Argument : Arguments)
    if (Argument.consume_front("-L"))
      Folders.push_back(Argument.str());
  llvm::append_range(Folders, Defaults);
  std::vector<LinkInput> All;
  bool IsStatic = llvm::is_contained(Arguments, "-static");
  for (StringRef Argument : Arguments) {
    if (Argument.starts_with("-Wl,-B"))
      IsStatic = Argument == "-Wl,-Bstatic";
    bool IsValue = !All.empty() && isOneOf(All.back().Argument, {"-Xlinker", "-T"});
    LinkInput &Next = All.emplace_back(
        LinkInput{Argument.str(), IsValue ? Strings() : findFiles(Argument, Folders, IsStatic)});
    Next.IsInstalled = !Next.Files.empty() &&
                       llvm::is_contained(Defaults, realPath(parent_path(Next.Files.front())));
  }
  return All;
}

} // namespace docproof

#include "lib/build/LinkInputs.h"
#include "lib/platform/LinkCommand.h"

namespace docproof {

static Strings defaultFolders(const BuildServices &Services, const Compiler &With) {
  const Digest &Key = Services.Inputs.factsOf(With).Identity;
  std::optional<std::string> Output = Services.Store.load("folders", Key);
  if (!Output) {
    Strings Command = compilerCommand(With);
    Command.emplace_back("-print-search-dirs");
    Output = llvm::expectedToStdOptional(runTool(Services, "ask compiler", Command))
                 .value_or(Completion())
                 .Output;
    if (StringRef(*Output).contains("libraries: ="))
      Services.Store.store("folders", Key, *Output);
  }
  Strings Folders;
  for (StringRef Folder :
       llvm::split(StringRef(*Output).split("libraries: =").second.split('\n').first, ':'))
    Folders.push_back(realPath(Folder));
  // The linker's own, which the compiler does not list.
  Folders.emplace_back("/usr/local/lib");
  return Folders;
}

std::vector<LinkInput> locateInputs(const BuildServices &Services, const Compiler &With,
                                    ArrayRef<std::string> Arguments) {
  Strings Defaults = Arguments.empty() ? Strings() : defaultFolders(Services, With);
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
    LinkInput &Next = All.emplace_back(LinkInput{
        Argument.str(), IsValue ? Strings() : findLinkedFiles(Argument, Folders, IsStatic)});
    Next.IsInstalled = !Next.Files.empty() &&
                       llvm::is_contained(Defaults, realPath(parent_path(Next.Files.front())));
  }
  return All;
}

} // namespace docproof

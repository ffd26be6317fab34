#include "lib/platform/LinkCommand.h"

#include "lib/support/Files.h"
#include "lib/support/Process.h"
#include "llvm/ADT/StringExtras.h"

namespace docproof {

std::string quickLinkerOption(const Toolchain &Tools) {
  static const StringRef Option = findProgram("ld.gold", "/")  ? "-fuse-ld=gold"
                                  : findProgram("ld.lld", "/") ? "-fuse-ld=lld"
                                                               : "";
  return Tools.Link.empty() && !Tools.With.hasFlag({"-fsanitize", "--target", "-target", "-fuse-ld",
                                                    "--ld-path", "-B"})
             ? Option.str()
             : "";
}

/// In a group, the order of archives does not matter.
static Strings asOneGroup(ArrayRef<std::string> Inputs) {
  if (Inputs.empty())
    return {};
  Strings Group{"-Wl,--start-group"};
  // Groups cannot be nested.
  llvm::copy_if(Inputs, std::back_inserter(Group), [](StringRef Input) {
    return !isOneOf(Input, {"-Wl,--start-group", "-Wl,--end-group", "-Wl,-(", "-Wl,-)"});
  });
  // The system's libraries come next.
  Group.emplace_back("-Wl,--no-whole-archive,--end-group");
  return Group;
}

/// The folders of the shared libraries that are linked come first, as another may hold an older copy.
static Strings runPath(ArrayRef<std::string> Inputs) {
  Strings Holders;
  Strings Searched;
  for (StringRef Input : Inputs)
    if (Input.consume_front("-L"))
      Searched.push_back(Input.str());
    else if (Input.starts_with("/") && filename(Input).contains(".so"))
      Holders.push_back(parent_path(Input).str());
  llvm::append_range(Holders, Searched);
  // There an older copy may be installed.
  std::ranges::stable_partition(Holders, [](StringRef Folder) {
    return !startsWithOneOf(Folder, {"/usr/lib", "/lib", "/usr/local/lib"});
  });
  return Holders;
}

Strings linkCommand(const Toolchain &Tools, const LibrarySources &Sources,
                    ArrayRef<std::string> Objects, ArrayRef<std::string> Inputs, bool NeedsCxx) {
  const Compiler &Own = Tools.With;
  // Only a C++ driver brings the run-time libraries that C++ needs.
  auto Cxx = llvm::find_if(
      Sources, [](const LibrarySource &Source) { return Source.With.Lang == Language::Cxx; });
  const Compiler &Driver = Own.Lang == Language::Cxx || Cxx == Sources.end() ? Own : Cxx->With;
  Strings Command{NeedsCxx && Driver.Lang == Language::C ? Tools.CxxDriver : Driver.Path};
  llvm::append_range(Command, Driver.Flags);
  // An instrumented source needs its run-time library.
  for (const LibrarySource &Source : Sources)
    for (const std::string &Flag : Source.With.Flags)
      if (startsWithOneOf(Flag, {"-fsanitize=", "--coverage", "-fprofile-arcs",
                                 "-fprofile-instr-generate", "-fopenmp"}) &&
          !llvm::is_contained(Command, Flag))
        Command.push_back(Flag);
  if (Driver.hasFlag({"-fno-pie", "-fno-PIE", "-fno-pic", "-fno-PIC"}))
    Command.emplace_back("-no-pie");
  llvm::append_range(Command, Objects);
  llvm::append_range(Command, asOneGroup(Inputs));
  for (const std::string &Folder : runPath(Inputs))
    Command.insert(Command.end(), {"-Xlinker", "-rpath", "-Xlinker", Folder});
  // An old-style run path serves the libraries' own needs too.
  Command.insert(
      Command.end(),
      {"-w", "-lm", "-pthread",
       "-Wl,--gc-sections,--no-demangle,--disable-new-dtags,--allow-multiple-definition"});
  // See lib/runtime/Main.h.
  Command.emplace_back("-Wl,--wrap=main");
  if (Own.Lang == Language::Cxx && !Own.hasFlag({"-fno-exceptions"}))
    Command.emplace_back("-Wl,--wrap=_ZSt13set_terminatePFvvE");
  return Command;
}

std::string assemblyDefining(ArrayRef<std::string> Symbols) {
  std::string Text;
  for (const std::string &Name : Symbols)
    Text.append(".globl \"").append(Name).append("\"\n\"").append(Name).append("\":\n");
  return Text + ".byte 0\n";
}

Strings sharedLinkCommand(const Compiler &With, const std::string &Input,
                          ArrayRef<std::string> VersionScripts) {
  Strings Command{With.Path};
  llvm::append_range(Command, With.Flags);
  for (const std::string &Script : VersionScripts)
    Command.insert(Command.end(), {"-Xlinker", "--version-script=" + Script});
  // To lld it is an error that a script names a symbol which only an archive would bring.
  Command.insert(Command.end(), {Input, "-w", "-shared", "-nostdlib", "-Wl,--noinhibit-exec"});
  return Command;
}

Strings takenWhole(const std::string &File) {
  return {"-Wl,--push-state,--whole-archive,--no-as-needed", File, "-Wl,--pop-state"};
}

std::string wrapOption(const std::string &Symbol) { return "-Wl,--wrap=" + Symbol; }

std::string wrapperOf(const std::string &Symbol) { return "__wrap_" + Symbol; }

std::string standInOption(const std::string &Symbol, bool IsThreadLocal) {
  return wrapOption(Symbol) + ",--defsym=" + wrapperOf(Symbol) +
         (IsThreadLocal ? "=DocproofUnlinkedLocal" : "=docproof_unlinked");
}

Error addPrivacyOptions(ArrayRef<std::string> Symbols, const std::string &Script, Strings &Into) {
  if (Symbols.empty())
    return Error::success();
  Into.insert(Into.end(), {"-Xlinker", "--version-script=" + Script});
  return writeFile(Script, "{ local: " + llvm::join(Symbols, "; ") + "; };\n");
}

/// The files that \p Argument names. A `.so` may be a linker script, which names others.
static Strings findFiles(StringRef Argument, ArrayRef<std::string> Folders, bool IsStatic,
                         bool IsInScript) {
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
  if (IsInScript || !(Text.contains("INPUT") || Text.contains("GROUP")) || Text.contains('\0'))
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

Strings findLinkedFiles(StringRef Argument, ArrayRef<std::string> Folders, bool IsStatic) {
  return findFiles(Argument, Folders, IsStatic, /*IsInScript=*/false);
}

} // namespace docproof

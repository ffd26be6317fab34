#include "lib/build/LinkCommand.h"

#include "lib/support/Files.h"
#include "lib/support/Process.h"

namespace docproof {

/// These start up and link several times faster than the default one.
static StringRef quickLinker() {
  static const StringRef Found = []() -> StringRef {
    for (StringRef Name : {"gold", "lld"})
      if (findProgram(("ld." + Name).str(), "/"))
        return Name;
    return {};
  }();
  return Found;
}

/// The compiler whose driver brings all the run-time libraries that are needed.
static const Compiler &driverFor(const Compiler &Own, const LibrarySources &Sources) {
  auto Cxx = llvm::find_if(
      Sources, [](const LibrarySource &Each) { return Each.With.Lang == Language::Cxx; });
  return Own.Lang == Language::Cxx || Cxx == Sources.end() ? Own : Cxx->With;
}

/// Out of order, an archive would supply its symbols only to the examples whose company had made
/// the linker take them already.
static Strings asOneGroup(ArrayRef<std::string> Inputs) {
  if (Inputs.empty())
    return {};
  Strings Group{"-Wl,--start-group"};
  // Groups cannot be nested.
  llvm::copy_if(Inputs, std::back_inserter(Group), [](StringRef Each) {
    return !isOneOf(Each, {"-Wl,--start-group", "-Wl,--end-group", "-Wl,-(", "-Wl,-)"});
  });
  // The system's libraries come next.
  Group.emplace_back("-Wl,--no-whole-archive,--end-group");
  return Group;
}

/// The folders of the shared libraries that are linked come first, as another may hold an older copy.
static Strings runPath(ArrayRef<std::string> Inputs) {
  Strings Holders;
  Strings Searched;
  Strings Names;
  for (size_t I = 0; I < Inputs.size(); ++I) {
    StringRef Each = Inputs[I];
    bool IsFolder = Each.starts_with("-L");
    if (IsFolder || Each.starts_with("-l"))
      (IsFolder ? Searched : Names)
          .push_back(Each.size() == 2 && I + 1 < Inputs.size() ? Inputs[++I]
                                                               : Each.substr(2).str());
    else if (Each.starts_with("/") && filename(Each).contains(".so"))
      Holders.push_back(parent_path(Each).str());
  }
  for (const std::string &Name : Names)
    if (auto Holder = llvm::find_if(
            Searched, [&](StringRef Folder) { return isFile(Folder + "/lib" + Name + ".so"); });
        Holder != Searched.end())
      Holders.push_back(*Holder);
  llvm::append_range(Holders, Searched);
  // There an older copy may be installed.
  std::ranges::stable_partition(Holders, [](StringRef Folder) {
    return !startsWithOneOf(Folder, {"/usr/lib", "/lib", "/usr/local/lib"});
  });
  return Holders;
}

Strings linkCommand(const Compiler &Own, const LibrarySources &Sources,
                    ArrayRef<std::string> Objects, ArrayRef<std::string> Inputs, StringRef Output,
                    bool AllowsDuplicates) {
  const Compiler &Driver = driverFor(Own, Sources);
  Strings Command{Driver.Path};
  // Linkers differ in what they accept of libraries and instrumented code.
  if (Inputs.empty() && !quickLinker().empty() &&
      !Driver.hasFlag({"-fsanitize", "--target", "-target"}))
    Command.push_back(("-fuse-ld=" + quickLinker()).str());
  llvm::append_range(Command, Driver.Flags);
  llvm::append_range(Command, Objects);
  llvm::append_range(Command, asOneGroup(Inputs));
  for (const std::string &Folder : runPath(Inputs))
    Command.insert(Command.end(), {"-Xlinker", "-rpath", "-Xlinker", Folder});
  // An old-style run path serves the libraries' own needs too.
  Command.insert(Command.end(),
                 {"-w", "-lm", "-pthread", "-Wl,--gc-sections,--no-demangle,--disable-new-dtags",
                  "-o", Output.str()});
  if (AllowsDuplicates)
    Command.emplace_back("-Wl,--allow-multiple-definition");
  // See lib/runtime/Main.h.
  Command.emplace_back("-Wl,--wrap=main");
  if (Own.Lang == Language::Cxx && !Own.hasFlag({"-fno-exceptions"}))
    Command.emplace_back("-Wl,--wrap=_ZSt13set_terminatePFvvE");
  return Command;
}

} // namespace docproof

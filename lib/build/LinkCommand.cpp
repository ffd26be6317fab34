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

Strings linkCommand(const Compiler &Own, const LibrarySources &Sources,
                    ArrayRef<std::string> Objects, ArrayRef<std::string> Inputs, StringRef Output) {
  const Compiler &Driver = driverFor(Own, Sources);
  Strings Command{Driver.Path};
  // Linkers differ in what they accept of libraries and instrumented code.
  if (Inputs.empty() && !quickLinker().empty() &&
      !Driver.hasFlag({"-fsanitize", "--target", "-target"}))
    Command.push_back(("-fuse-ld=" + quickLinker()).str());
  llvm::append_range(Command, Driver.Flags);
  llvm::append_range(Command, Objects);
  llvm::append_range(Command, Inputs);
  for (size_t I = 0; I < Inputs.size(); ++I) {
    StringRef Folder = Inputs[I];
    if (Folder == "-L" && I + 1 < Inputs.size())
      Folder = Inputs[I + 1];
    else if (!Folder.starts_with("-") && filename(Folder).contains(".so"))
      Folder = parent_path(Folder);
    else if (!Folder.consume_front("-L"))
      continue;
    Command.insert(Command.end(), {"-Xlinker", "-rpath", "-Xlinker", Folder.str()});
  }
  // The first definition wins: ours of `main`, and a file's own over a library's
  // older copy. An old-style run path serves the libraries' own needs too.
  Command.insert(Command.end(),
                 {"-w", "-lm", "-pthread",
                  "-Wl,--gc-sections,--no-demangle,--allow-multiple-definition,--disable-new-dtags",
                  "-o", Output.str()});
  // See lib/runtime/Main.h.
  if (Own.Lang == Language::Cxx && !Own.hasFlag({"-fno-exceptions"}))
    Command.emplace_back("-Wl,--wrap=_ZSt13set_terminatePFvvE");
  return Command;
}

} // namespace docproof

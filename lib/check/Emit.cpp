#include "lib/build/Compile.h"
#include "lib/check/Export.h"
#include "lib/generate/Runtime.h"
#include "lib/platform/LinkCommand.h"

#include "llvm/Support/FileSystem.h"

namespace docproof {

/// Ends the file in a digest of its text, and overwrites only one that still ends in its own.
static Error writeOwnFile(const std::string &Path, const std::string &Text, unsigned Mode = 0666) {
  auto Signed = [&](StringRef Body) {
    std::string Note = "Written by docproof --emit: " + digestOf(Body);
    return Body.str() + (Path.ends_with(".sh") ? "\n# " + Note + "\n" : "\n/* " + Note + " */\n");
  };
  if (llvm::sys::fs::exists(Path)) {
    Expected<std::string> Old = readBytes(Path);
    if (!Old)
      return Old.takeError();
    if (*Old != Signed(StringRef(*Old).rtrim('\n').rsplit('\n').first))
      return makeError(displayPath(Path) +
                       " is not as docproof wrote it; remove it, or name another folder");
  }
  return writeFile(Path, Signed(Text), Mode);
}

static Expected<std::string> buildScript(const Case &Subject, const std::string &Source,
                                         const std::string &Stem, ModuleFiles &Modules) {
  const Toolchain &Tools = Subject.Units.front().Base->Tools;
  LibrarySources Sources = Subject.Entry ? Subject.Entry->Program->Sources : Tools.Sources;
  std::string Script = "#!/bin/sh\nset -e\n";
  Strings Objects;
  // Last, so that the library has started when the example does.
  Sources.push_back({Source, Tools.With});
  for (LibrarySource &Source : Sources) {
    if (Error Failure = Modules.provide(Source.With, parent_path(Stem).str()))
      return Failure;
    Objects.push_back(Stem + "." + std::to_string(Objects.size()) + ".o");
    Strings Command = compilerCommand(Source.With);
    Command.insert(Command.end(), {"-g", "-ffunction-sections", "-fdata-sections", "-c",
                                   Source.Path, "-o", Objects.back()});
    Script += quoteForShell(Command) + "\n";
  }
  // So that a debugger's `start` stops, unless the file may have a `main` of its own.
  if (kindOfFile(Subject.Units.front().Base->OwnFile) != FileKind::Source)
    Objects.push_back(RealMainOption.str());
  Objects.insert(Objects.end(), {"-o", Stem});
  if (Subject.Units.front().Runs)
    Script +=
        quoteForShell(linkCommand(Tools, Sources, Objects,
                                  Subject.Entry ? Subject.Entry->Program->Libraries : Tools.Link,
                                  Subject.Entry && Subject.Entry->Program->NeedsCxx)) +
        "\n";
  return Script;
}

Error emitPrograms(const CaseFiles &Files, StringRef Folder, const BuildServices &Services,
                   ModuleFiles &Modules, Strings &Notices) {
  std::string Runtime = resolvePath(Folder, RuntimeFolder);
  if (Error Failure = makeDirectories(Runtime))
    return Failure;
  for (const RuntimeFile &File : runtimeFiles())
    if (Error Failure = writeOwnFile(resolvePath(Runtime, File.Name), File.Text.str()))
      return Failure;
  llvm::StringSet<> Taken;
  for (const CaseFile &File : Files)
    for (const Case &Subject : File.Cases) {
      if (!Subject.IsSelected || Subject.Units.empty())
        continue;
      constexpr size_t LongestName = 100;
      std::string Name = "example_" + Subject.TheExample->Name.substr(0, LongestName);
      std::ranges::replace_if(Name, std::not_fn(isIdentifierCharacter), '_');
      while (!Taken.insert(Name).second)
        Name += "_" + std::to_string(Taken.size());
      std::string Stem = resolvePath(Folder, Name);
      std::string Source = Stem + Subject.Units.front().Base->Tools.With.extension().str();
      Expected<std::string> Program =
          completeProgram(Services, {&Subject.Units.front()},
                          Subject.Entry ? Subject.Entry->Program->Types.FieldLists : "");
      Expected<std::string> Script =
          Program ? buildScript(Subject, Source, Stem, Modules) : Program.takeError();
      if (!Script)
        return Script.takeError();
      if (Error Failure =
              joinErrors(writeOwnFile(Source, "/* Build with " + Name + ".sh. */\n" +
                                                  runtimeSource(/*IsStandalone=*/true) + *Program),
                         writeOwnFile(Stem + ".sh", *Script, 0777)))
        return Failure;
      Notices.push_back("wrote " + displayPath(Source) +
                        "; to debug it: " + quoteForShell({"sh", displayPath(Stem) + ".sh"}) +
                        " && " + quoteForShell({"gdb", displayPath(Stem)}));
    }
  return Error::success();
}

} // namespace docproof

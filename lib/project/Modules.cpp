#include "lib/project/Modules.h"

#include "lib/support/Files.h"
#include "lib/support/Text.h"
#include "lib/syntax/Modules.h"

namespace docproof {

/// GCC's mapper file has a line for each module: its name, and its file's path from `$root`.
static void readMapper(const std::string &Mapper, ModuleProvider &Into) {
  std::string Text = readIfPresent(Mapper);
  for (StringRef Row : llvm::split(Text, '\n'))
    if (auto [Key, Path] = Row.trim().split(' '); Key == "$root")
      Into.Root = resolvePath(Into.Root, Path.trim());
    else if (Key == Into.Name)
      Into.File = resolvePath(Into.Root, Path.trim());
}

static ModuleProvider locate(const std::string &Name, const CompileCommand &Command) {
  Strings Arguments;
  for (StringRef Word : Command.ModuleArguments)
    llvm::append_range(Arguments,
                       Word.consume_front("@")
                           ? splitCommand(readIfPresent(resolvePath(Command.Directory, Word)))
                           : Strings{Word.str()});
  ModuleProvider Result{.Name = Name, .Command = &Command, .Root = Command.Directory};
  bool UsesGccDefault = false;
  for (StringRef Word : Arguments) {
    UsesGccDefault |= isOneOf(Word, {"-fmodules-ts", "-fmodules"});
    if (Word.consume_front("-fmodule-mapper=")) {
      readMapper(resolvePath(Command.Directory, Word), Result);
      return Result;
    }
    if (Word.consume_front("-fmodule-output="))
      Result.File = resolvePath(Command.Directory, Word);
    else if (Word == "-fmodule-output")
      Result.File = StringRef(Command.Output).rsplit('.').first.str() + ".pcm";
    else if (Word == "--precompile")
      Result.File = Command.Output;
  }
  if (Result.File.empty() && UsesGccDefault) {
    Result.Root += "/gcm.cache";
    Result.File = Result.Root + "/" + llvm::join(llvm::split(Name, ':'), "-") + ".gcm";
  }
  return Result;
}

ModuleIndex::ModuleIndex(const Database &Listed) {
  for (const CompileCommand &Command : Listed.Commands)
    if (!Command.ModuleArguments.empty())
      if (ModuleLines Lines = readModuleLines(readIfPresent(Command.Source)); Lines.IsImportable)
        ByName[Lines.Name].push_back(locate(Lines.Name, Command));
}

const ModuleProvider *ModuleIndex::find(StringRef Name, const CompileCommand *Importer) const {
  auto Found = ByName.find(Name);
  if (Found == ByName.end())
    return nullptr;
  StringRef Near = Importer ? StringRef(Importer->Output) : "";
  return &*std::ranges::max_element(Found->second, {}, [&](const ModuleProvider &Provider) {
    return std::ranges::mismatch(Near, Provider.Command->Output).in1 - Near.begin();
  });
}

} // namespace docproof

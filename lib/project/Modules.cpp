#include "lib/project/Modules.h"

#include "lib/support/Files.h"
#include "lib/support/Text.h"
#include "lib/syntax/Modules.h"

namespace docproof {

/// GCC's mapper file has a line for each module: its name, and its file's path from `$root`.
static std::string findInMapper(const std::string &Mapper, StringRef Name, StringRef Directory) {
  std::string Text = readIfPresent(Mapper);
  std::string Root = Directory.str();
  for (StringRef Row : llvm::split(Text, '\n'))
    if (auto [Key, Path] = Row.trim().split(' '); Key == "$root")
      Root = resolvePath(Directory, Path.trim());
    else if (Key == Name)
      return resolvePath(Root, Path.trim());
  return {};
}

static std::string moduleFileOf(const CompileCommand &Command, std::string Name) {
  Strings Arguments;
  for (StringRef Word : Command.ModuleArguments)
    llvm::append_range(Arguments,
                       Word.consume_front("@")
                           ? splitCommand(readIfPresent(resolvePath(Command.Directory, Word)))
                           : Strings{Word.str()});
  for (StringRef Word : Arguments) {
    if (Word.consume_front("-fmodule-output="))
      return resolvePath(Command.Directory, Word);
    if (Word.consume_front("-fmodule-mapper="))
      return findInMapper(resolvePath(Command.Directory, Word), Name, Command.Directory);
    if (Word == "-fmodule-output")
      return StringRef(Command.Output).rsplit('.').first.str() + ".pcm";
    if (Word == "--precompile")
      return Command.Output;
  }
  std::ranges::replace(Name, ':', '-');
  return llvm::any_of(Arguments,
                      [](StringRef Word) { return isOneOf(Word, {"-fmodules-ts", "-fmodules"}); })
             ? resolvePath(Command.Directory, "gcm.cache/" + Name + ".gcm")
             : "";
}

ModuleIndex::ModuleIndex(const Database &Listed) {
  for (const CompileCommand &Command : Listed.Commands)
    if (!Command.ModuleArguments.empty())
      if (ModuleLines Lines = readModuleLines(readIfPresent(Command.Source)); Lines.IsImportable)
        ByName[Lines.Name].push_back({Lines.Name, &Command, moduleFileOf(Command, Lines.Name)});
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

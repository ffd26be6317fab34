// Which modules each example and each source needs.

#include "lib/project/Project.h"

#include "lib/support/Files.h"

namespace docproof {

/// Those of the headers that it includes too.
Strings Project::importsOfFile(const std::string &Path, ArrayRef<std::string> Folders) const {
  std::set<StringRef> Files = Includes.closureOf(Path, Folders);
  Files.insert(Path);
  Strings Imports;
  for (StringRef File : Files)
    llvm::append_range(
        Imports,
        ModuleLinesByFile.get(File.str(), [&] { return readModuleLines(readIfPresent(File)); })
            .Imports);
  return Imports;
}

Strings Project::importsOfExample(const Document &File, const Example &Subject,
                                  ArrayRef<std::string> Folders) const {
  Strings Imports = readModuleLines(codeOf(Subject)).Imports;
  if (!File.Module.empty())
    Imports.push_back(File.Module);
  else if (isCode(File.Kind))
    llvm::append_range(Imports, importsOfFile(File.Path, Folders));
  Strings Operands = findIncludeOperands(codeOf(Subject));
  llvm::append_range(Operands, File.Settings->Include);
  for (const std::string &Operand : Operands)
    if (std::optional<std::string> Header = findHeader(Operand, File.Path, Folders))
      llvm::append_range(Imports, importsOfFile(*Header, Folders));
  return Imports;
}

/// An import that no source provides is left for the compiler to refuse, as it may be inactive.
Error Project::addModules(const Build &Configured, const Document &File,
                          const CompileCommand *Importer, Strings Imports, Compiler &Into) const {
  std::map<std::string, ModuleFile> Found;
  while (!Imports.empty()) {
    const ModuleProvider *Provider = Configured.Modules.find(Imports.back(), Importer);
    Imports.pop_back();
    if (!Provider || Found.contains(Provider->Name))
      continue;
    const CompileCommand &Command = *Provider->Command;
    Expected<Compiler> With = compilerFor(File, Language::Cxx, &Command, {});
    if (!With)
      return With.takeError();
    auto FindStart = [Objects = Configured.Objects, Provider]() -> std::optional<int64_t> {
      std::optional<int64_t> WrittenAt = writeTime(Provider->File);
      if (!WrittenAt || !Objects)
        return WrittenAt;
      if (!Objects->wasRunAsListed(*Provider->Command, *WrittenAt))
        return std::nullopt;
      std::optional<BuiltObject> Object = Objects->find(*Provider->Command);
      return Object ? std::min(Object->StartedAt, *WrittenAt) : WrittenAt;
    };
    ModuleFile &Module =
        Found[Provider->Name] = {Provider->Name,
                                 Provider->File,
                                 Provider->Root,
                                 stampOf(Provider->File),
                                 Command.Source,
                                 std::make_shared<Compiler>(std::move(*With)),
                                 importsOfFile(Command.Source, Command.IncludeFolders),
                                 FindStart};
    llvm::append_range(Imports, Module.Imports);
  }
  llvm::append_range(Into.Modules, llvm::make_second_range(Found));
  return Error::success();
}

} // namespace docproof

#include "lib/build/ModuleFiles.h"

#include "lib/generate/Chunks.h"
#include "lib/generate/CodeWriter.h"
#include "lib/parse/Views.h"
#include "lib/syntax/Modules.h"

namespace docproof {

std::string asIncluded(const std::string &Path, StringRef Text) {
  std::string Header = withoutModuleSyntax(Text);
  // Compilers refuse to include a module unit, but believe line markers that say they have.
  std::string Code = "# 1 " + literalOf(Path) + " 1\n";
  const char *Copied = Header.data();
  for (const Token &Next : lex(Header))
    if (Next.isDirective()) {
      Code.append(Copied, Next.Text.begin()).append(directiveFrom(Path, Next.Text));
      Copied = Next.Text.end();
    }
  return Code + Copied + "\n# 1 \"\" 2\n";
}

Expected<std::string> ModuleFiles::findChange(const ModuleFile &Module) const {
  if (Module.Stamp.empty())
    return "it has no module file yet";
  std::optional<int64_t> StartedAt = Module.FindStart();
  if (!StartedAt)
    return "its command or its source has changed since it was built";
  Expected<View> Read =
      viewOf(Services, *Module.With, asIncluded(Module.Source, readIfPresent(Module.Source)));
  if (!Read)
    return Read.takeError();
  if (!Read->Contents)
    return displayPath(Module.Source) + " no longer compiles";
  for (const std::string &Path : Read->Contents->Dependencies)
    if (changeTime(Path).value_or(INT64_MAX) > *StartedAt)
      return displayPath(Path) + " has changed since it was built" +
             (writeTime(Path) > writeTime(Module.Path)
                  ? ""
                  : " (touch it, or the build will not notice)");
  return "";
}

Error ModuleFiles::provide(Compiler &With, const std::string &Folder) {
  if (With.Modules.empty() && With.OwnModule.empty())
    return Error::success();
  Strings ForClang;
  std::string Mapper = With.Modules.empty() ? "" : "$root " + With.Modules.front().Root + "\n";
  for (const ModuleFile &Module : With.Modules) {
    Expected<std::string> Change =
        Changes.get(Module.Name + Module.Path, [&] { return findChange(Module); });
    if (!Change)
      return Change.takeError();
    for (const ModuleFile &Other : With.Modules)
      if (Change->empty() && llvm::is_contained(Module.Imports, Other.Name) &&
          writeTime(Other.Path) > writeTime(Module.Path))
        *Change = "the module '" + Other.Name + "' has been built after it";
    if (!Change->empty())
      return makeError("cannot use the module '" + Module.Name + "': " + *Change + "; build first");
    ForClang.push_back("-fmodule-file=" + Module.Name + "=" + Module.Path);
    Mapper += Module.Name + " " + Module.Path + "\n";
  }
  // Neither compiler knows every extension that interfaces have.
  With.ModuleFlags = With.OwnModule.empty() ? Strings() : Strings{"-x", "c++"};
  if (Services.Inputs.factsOf(With).IsClang) {
    llvm::append_range(With.ModuleFlags, ForClang);
    return Error::success();
  }
  // GCC always writes an interface's module file, and must not put it in the build.
  std::string Stem = Folder + "/modules-" + With.key();
  if (!With.OwnModule.empty())
    Mapper += With.OwnModule + " " + Stem + ".gcm\n";
  With.ModuleFlags.insert(With.ModuleFlags.end(),
                          {"-fmodules-ts", "-fmodule-mapper=" + Stem + ".map", "-Mno-modules"});
  return replaceFile(Stem + ".map", Mapper);
}

} // namespace docproof

#include "lib/project/Installed.h"

#include "lib/support/Files.h"
#include "lib/support/Text.h"

#include "llvm/Support/JSON.h"

#include <re2/re2.h>

namespace docproof {

InstalledFiles::InstalledFiles(StringRef Folder) {
  readScript(resolvePath(Folder, "cmake_install.cmake"));
  auto Listed = llvm::expectedToStdOptional(
      llvm::json::parse(readIfPresent(resolvePath(Folder, "meson-info/intro-installed.json"))));
  if (const llvm::json::Object *BySource = Listed ? Listed->getAsObject() : nullptr)
    for (const auto &[Source, Destination] : *BySource)
      Paths.insert(realPath(resolvePath(Folder, Source.str())));
}

void InstalledFiles::readScript(const std::string &Path) {
  static const RE2 Rule(R"re(file\(INSTALL [^\n]*? FILES((?:\s+"[^"]*")+)(.*))re", RE2::Latin1);
  static const RE2 Inner(R"re(include\("([^"]+/cmake_install\.cmake)"\))re", RE2::Latin1);
  if (!Scripts.insert(Path).second)
    return;
  std::string Text = readIfPresent(Path);
  re2::StringPiece Rest(Text);
  for (std::string Files, Options; RE2::FindAndConsume(&Rest, Rule, &Files, &Options);)
    // Then the folder has files that are not installed, and only CMake can say which.
    if (!Options.contains(" EXCLUDE"))
      for (const std::string &File : splitCommand(Files))
        Paths.insert(realPath(resolvePath("/", File)));
  Rest = Text;
  for (std::string Script; RE2::FindAndConsume(&Rest, Inner, &Script);)
    readScript(Script);
}

bool InstalledFiles::contains(StringRef Path) const {
  std::string Real = realPath(Path);
  return llvm::any_of(ancestors(Real), [&](StringRef Above) { return Paths.contains(Above); });
}

} // namespace docproof

#include "lib/adopt/Dependencies.h"

#include "lib/project/Includes.h"
#include "lib/support/Files.h"

namespace docproof {
namespace {

/// Tells other libraries' headers from what may be a wrong path to one of the tree's.
class OwnNames {
public:
  explicit OwnNames(const ScannedTree &Tree) {
    for (const auto &[Path, File] : Tree.Files)
      if (isCode(File.Kind))
        Names.insert(filename(Path));
    for (const auto &[Path, Header] : Tree.Headers)
      for (std::string Below = relativePath(Path, Tree.Root);
           StringRef Part : llvm::split(Below, '/'))
        Names.insert(Part);
  }

  bool mayBeOwn(StringRef Header) const {
    StringRef Folder = Header.split('/').first;
    return Names.contains(Folder) || Names.contains(filename(Header)) || Folder.starts_with(".");
  }

private:
  llvm::StringSet<> Names;
};

/// The files that examples are compiled with, apart from what all of them get from \p Chosen.
std::set<std::string> findFilesInUse(const ScannedTree &Tree, ArrayRef<std::string> Chosen) {
  Strings Folders = Tree.includeFolders();
  std::set<std::string> Files;
  for (const Example *Subject : Tree.examples()) {
    if (Subject->Comment)
      Files.insert(Subject->Where.File);
    for (const std::string &Operand : findIncludeOperands(codeOf(*Subject)))
      if (std::optional<std::string> Path = findHeader(Operand, Subject->codeFile(), Folders))
        Files.insert(*Path);
  }
  WrittenIncludes Includes;
  for (const std::string &Path : std::set(Files))
    for (StringRef Reached : Includes.closureOf(Path, Folders))
      Files.emplace(Reached);
  for (const std::string &Path : Chosen)
    for (const std::string &Reached : Tree.Headers.at(Path).Reached)
      Files.erase(Reached);
  return Files;
}

} // namespace

Expected<Strings> findAbsentHeaders(const ScannedTree &Tree, ArrayRef<std::string> Chosen,
                                    const Probe &Compiler) {
  OwnNames Own(Tree);
  std::set<std::string> Foreign;
  for (const std::string &Path : findFilesInUse(Tree, Chosen))
    for (const std::string &Operand : findIncludeOperands(readIfPresent(Path)))
      Foreign.insert(Operand.substr(1));
  // On a page's word alone, `<zlib.h>` cannot be told from a header that the library has dropped.
  for (const Example *Subject : Tree.examples())
    for (StringRef Operand : findIncludeOperands(codeOf(*Subject)))
      if (Operand.starts_with("<") && Operand.contains('/'))
        Foreign.emplace(Operand.drop_front());
  std::erase_if(Foreign, [&](StringRef Header) { return Own.mayBeOwn(Header); });
  return Compiler.findAbsent(Strings(Foreign.begin(), Foreign.end()));
}

} // namespace docproof

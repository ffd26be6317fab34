#include "lib/adopt/Dependencies.h"

#include "lib/project/Includes.h"
#include "lib/support/Files.h"

#include <re2/re2.h>

namespace docproof {
namespace {

/// Tells other libraries' headers from what may be a wrong path to one of the tree's.
class OwnNames {
public:
  explicit OwnNames(const ScannedTree &Tree) {
    Stems.insert(stemOf(Tree.Root));
    for (const auto &[Path, File] : Tree.Files)
      if (isCode(File.Kind))
        Names.insert(filename(Path));
    for (const auto &[Path, Header] : Tree.Headers)
      for (std::string Below = relativePath(Path, Tree.Root);
           StringRef Part : llvm::split(Below, '/'))
        Names.insert(Part);
    for (StringRef Name : Names.keys())
      Stems.insert(stemOf(Name));
  }

  /// Whether \p Page links to a project that \p Header is named after, and that is not this one.
  bool isOfLinkedProject(StringRef Header, StringRef Page) const {
    std::string Stem = stemOf(Header);
    RE2 Link(R"((?i)\bhttps?://([\w.-]+/[\w.-]+/|(www\.)?))" + RE2::QuoteMeta(Stem) +
                 R"((\.[a-z]{2,3})?/?($|[\s)>\]"']))",
             RE2::Latin1);
    return !Stems.contains(Stem) && RE2::PartialMatch({Page.data(), Page.size()}, Link);
  }

  bool mayBeOwn(StringRef Header) const {
    StringRef Folder = Header.split('/').first;
    return Names.contains(Folder) || Names.contains(filename(Header)) || Folder.starts_with(".");
  }

private:
  static std::string stemOf(StringRef Path) { return filename(Path).split('.').first.lower(); }

  llvm::StringSet<> Names;
  llvm::StringSet<> Stems;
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
  // On a page's word alone, `<zlib.h>` cannot be told from a header that the library has dropped,
  // unless the page also links to the project `zlib`.
  for (const Example *Subject : Tree.examples())
    for (StringRef Operand : findIncludeOperands(codeOf(*Subject)))
      if (Operand.starts_with("<") &&
          (Operand.contains('/') ||
           Own.isOfLinkedProject(Operand.drop_front(), Tree.Files.at(Subject->Where.File).Text)))
        Foreign.emplace(Operand.drop_front());
  std::erase_if(Foreign, [&](StringRef Header) { return Own.mayBeOwn(Header); });
  return Compiler.findAbsent(Strings(Foreign.begin(), Foreign.end()));
}

} // namespace docproof

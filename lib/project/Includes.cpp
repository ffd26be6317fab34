#include "lib/project/Includes.h"

#include "lib/support/Digest.h"
#include "lib/support/Files.h"
#include "lib/syntax/IncludeLines.h"

namespace docproof {

Strings findIncludeOperands(StringRef Text) { return readIncludeLines(Text).Included; }

std::optional<std::string> findHeader(StringRef Operand, StringRef Includer,
                                      ArrayRef<std::string> Folders) {
  Strings Search = Folders.vec();
  if (Operand.starts_with("\""))
    Search.insert(Search.begin(), parent_path(Includer).str());
  for (const std::string &Folder : Search)
    if (std::string Path = resolvePath(Folder, Operand.trim("<>\"")); isFile(Path))
      return realPath(Path);
  return std::nullopt;
}

const std::set<StringRef> &WrittenIncludes::closureOf(const std::string &File,
                                                      ArrayRef<std::string> Folders) const {
  Digest Search = digestOfParts(Folders);
  auto IncludedBy = [&](StringRef Includer) -> const Strings & {
    return Direct.get(Search + Includer.str(), [&] {
      Strings Found;
      for (const std::string &Operand : findIncludeOperands(readIfPresent(Includer)))
        if (std::optional<std::string> Path = findHeader(Operand, Includer, Folders))
          Found.push_back(*Path);
      return Found;
    });
  };
  return Closures.get(Search + File, [&] {
    std::set<StringRef> Reached;
    for (llvm::SmallVector<StringRef> Pending{File}; !Pending.empty();)
      for (const std::string &Next : IncludedBy(Pending.pop_back_val()))
        if (Reached.insert(Next).second)
          Pending.push_back(Next);
    return Reached;
  });
}

} // namespace docproof

// `--init` has no configuration and no build to go by, so it first reads the tree as text: which files
// are the library's, what its headers declare, and which examples there are. The other files of this
// folder each make one part of the proposal from that.

#ifndef DOCPROOF_ADOPT_SCANNEDTREE_H
#define DOCPROOF_ADOPT_SCANNEDTREE_H

#include "lib/model/Document.h"

#include <set>

namespace docproof {

struct ScannedHeader {
  /// The tree's headers that it includes, directly or not and under any condition, and itself.
  std::set<std::string> Reached;
  /// The names that it seems to declare outside any class, each with its public namespace.
  std::map<std::string, std::string> Declared;
};

struct ScannedTree {
  std::string Root;
  /// Other people's code, copies, change logs and tests, from the root.
  Strings Excluded;
  /// With the aliases that were found, and every plain block compiled.
  std::shared_ptr<Config> Settings;
  /// By path. Those that have examples are extracted.
  std::map<std::string, Document> Files;
  /// The library's headers, as against those of its tests and tools.
  std::map<std::string, ScannedHeader> Headers;
  Language Lang = Language::Cxx;

  std::vector<const Example *> examples() const;
  /// Where a project without a build has its headers looked for.
  Strings includeFolders() const { return {Root, Root + "/include", Root + "/src"}; }
};

Expected<ScannedTree> scanTree(StringRef Root);

} // namespace docproof

#endif

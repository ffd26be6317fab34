// Projects have their own ways to mark code, output and results: `\cpp ... \ecpp` for `\code`, "Result:"
// for "Output:", `// => 3` after a statement. `--init` finds them here.

#ifndef DOCPROOF_ADOPT_ALIASES_H
#define DOCPROOF_ADOPT_ALIASES_H

#include "lib/model/Document.h"

namespace docproof {

/// Sets the pairs of Doxygen commands, such as `cpp` and `ecpp`: those that a Doxyfile defines as
/// code, and those in use whose names say what they are.
void findAliases(StringRef Root, const std::map<std::string, Document> &Files, Config &Into);

/// What several comments in \p Examples use to state a result.
Strings findMarkers(ArrayRef<const Example *> Examples);

/// Lines that seem to announce output, and that several pages have.
Strings findOutputLabels(const std::map<std::string, Document> &Files);

} // namespace docproof

#endif

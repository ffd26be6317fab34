// Most blocks do not show their #include, so `--init` must choose `Include` for them. It takes the
// header that declares most of what the examples use, then the one that adds most, and so on. A header
// that does not parse, as when it needs CUDA, is left out.

#ifndef DOCPROOF_ADOPT_HEADERS_H
#define DOCPROOF_ADOPT_HEADERS_H

#include "lib/adopt/Probe.h"
#include "lib/adopt/ScannedTree.h"

namespace docproof {

/// Their paths, in the order in which they parse.
Expected<Strings> chooseHeaders(const ScannedTree &Tree, const Probe &Compiler);

} // namespace docproof

#endif

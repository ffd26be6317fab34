// Parts of a library may need another one, such as CUDA, that is not installed. Their examples would
// bury the real bugs, so `--init` names the absent headers in `OptionalHeaders`. A header that could be
// the library's own is never among them, as a dead path to that is a bug.

#ifndef DOCPROOF_ADOPT_DEPENDENCIES_H
#define DOCPROOF_ADOPT_DEPENDENCIES_H

#include "lib/adopt/Probe.h"
#include "lib/adopt/ScannedTree.h"

namespace docproof {

/// Those that some examples need, as they are written in #include. \p Chosen are the paths in `Include`.
Expected<Strings> findAbsentHeaders(const ScannedTree &Tree, ArrayRef<std::string> Chosen,
                                    const Probe &Compiler);

} // namespace docproof

#endif

// A shared library's sources are linked straight into the examples' program, where everything that
// they define can be called. This finds what a user of the real library could not call: symbols with
// hidden visibility, and those that a version script keeps local.

#ifndef DOCPROOF_BUILD_EXPORTS_H
#define DOCPROOF_BUILD_EXPORTS_H

#include "lib/build/Parts.h"

namespace docproof {

/// \p Objects are those of \p Sources, in order. Only sources that offer just their exports count.
Expected<Symbols> findUnexported(const BuildServices &Services, const LibrarySources &Sources,
                                 ArrayRef<const Part *> Objects);

} // namespace docproof

#endif

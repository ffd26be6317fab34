// A line that is added to an example moves the code below it, in a header that every source of the
// library may include. Compiling them all again is seldom needed: an object that has none of those
// line numbers, outside its debug information, would come out the same.

#ifndef DOCPROOF_BUILD_MOVEDCODE_H
#define DOCPROOF_BUILD_MOVEDCODE_H

#include "lib/parse/ToolInvoker.h"

namespace docproof {

/// Whether \p Object, which was made from \p Source, may depend on where code stands in \p Moved.
bool mayDependOnPlaces(const ToolInvoker &Invoker, const LibrarySource &Source, StringRef Object,
                       ArrayRef<std::string> Moved);

} // namespace docproof

#endif

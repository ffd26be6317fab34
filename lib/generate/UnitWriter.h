// Writes an example as code, once Arrange.h has said where each of its items goes.

#ifndef DOCPROOF_GENERATE_UNITWRITER_H
#define DOCPROOF_GENERATE_UNITWRITER_H

#include "lib/generate/Arrange.h"

namespace docproof {

/// \p Into has its traits already, and gets its Code, Shape and Entry.
/// With \p End, only the chunks before it.
void writeSteps(const Script &Code, const Arrangement &Layout, Unit &Into,
                const Chunk *End = nullptr);

/// Writes a page's program exactly as it stands, with its real `main`.
void writeVerbatim(const Script &Code, const Arrangement &Layout, Unit &Into);

} // namespace docproof

#endif

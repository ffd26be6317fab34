// Puts the text of included files into the blocks that refer to them. A reference may choose a
// part of a file, but the whole file is what can be compiled.

#ifndef DOCPROOF_EXTRACT_INCLUSIONS_H
#define DOCPROOF_EXTRACT_INCLUSIONS_H

#include "lib/extract/Block.h"

namespace docproof {

/// Reads a line that is only `include::`, `--8<--` or `{{#include}}`, whichever \p By has.
std::optional<Inclusion> parseInclusion(StringRef Text, Inclusion::Tool By);

/// Gives each block that refers to a file its Body and File, or a Problem or an Obstacle.
void resolveInclusions(std::vector<Block> &Blocks, Document &Page);

} // namespace docproof

#endif

// Finds the blocks in one comment: fences, Doxygen commands, indented code and
// bare prompts.

#ifndef DOCPROOF_EXTRACT_COMMENTBLOCKS_H
#define DOCPROOF_EXTRACT_COMMENTBLOCKS_H

#include "lib/extract/Block.h"

namespace docproof {

std::vector<Block> findCommentBlocks(ArrayRef<Line> Text, const Config &Settings, Leftovers &Odd);

/// The types that `@throws` and its synonyms name.
Strings findDocumentedThrows(ArrayRef<Line> Text);

} // namespace docproof

#endif

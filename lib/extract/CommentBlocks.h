// Finds the blocks in one comment: fences, Doxygen commands, indented code and
// bare prompts.

#ifndef DOCPROOF_EXTRACT_COMMENTBLOCKS_H
#define DOCPROOF_EXTRACT_COMMENTBLOCKS_H

#include "lib/extract/Block.h"
#include "lib/extract/Comments.h"

namespace docproof {

void readComment(const Comment &Subject, BlockList &Into);

/// The types that `@throws` and its synonyms name.
Strings findDocumentedThrows(ArrayRef<Line> Text);

} // namespace docproof

#endif

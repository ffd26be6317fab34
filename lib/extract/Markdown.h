// Finds the blocks of a Markdown file, on cmark.

#ifndef DOCPROOF_EXTRACT_MARKDOWN_H
#define DOCPROOF_EXTRACT_MARKDOWN_H

#include "lib/extract/Block.h"

namespace docproof {

/// Directives that no block follows are added to \p Strays.
std::vector<Block> findMarkdownBlocks(StringRef Source, Lines &Strays);

} // namespace docproof

#endif

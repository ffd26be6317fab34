// Finds the blocks of a Markdown file, on cmark.

#ifndef DOCPROOF_EXTRACT_MARKDOWN_H
#define DOCPROOF_EXTRACT_MARKDOWN_H

#include "lib/extract/Block.h"

namespace docproof {

std::vector<Block> findMarkdownBlocks(StringRef Source, Leftovers &Odd);

} // namespace docproof

#endif

// Finds the blocks of a Markdown file, on cmark. What MkDocs, MyST and Doxygen add to the syntax is
// first rewritten as CommonMark, with every line in its place.

#ifndef DOCPROOF_EXTRACT_MARKDOWN_H
#define DOCPROOF_EXTRACT_MARKDOWN_H

#include "lib/extract/Block.h"

namespace docproof {

void readMarkdown(StringRef Source, BlockList &Into);

} // namespace docproof

#endif

// Finds the blocks of an AsciiDoc page. Asciidoctor needs Ruby, so this reads just enough of the
// syntax to tell where code, headings and comments are:
//
//     [source,cpp]
//     ----
//     f(); // <1>
//     ----

#ifndef DOCPROOF_EXTRACT_ASCIIDOC_H
#define DOCPROOF_EXTRACT_ASCIIDOC_H

#include "lib/extract/Block.h"

namespace docproof {

/// \p Language is the `source-language` of the document that includes this one.
void readAsciiDoc(ArrayRef<Line> Text, StringRef Language, BlockList &Into);

} // namespace docproof

#endif

// Finds the blocks of AsciiDoc, as Asciidoctor reads it.

#ifndef DOCPROOF_EXTRACT_ASCIIDOC_H
#define DOCPROOF_EXTRACT_ASCIIDOC_H

#include "lib/extract/Block.h"

namespace docproof {

/// \p Language is the `source-language` of the document that includes this one.
void readAsciiDoc(ArrayRef<Line> Text, StringRef Language, BlockList &Into);

} // namespace docproof

#endif

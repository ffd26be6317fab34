// Finds the blocks of reStructuredText, in a page or inside Breathe's `embed:rst`. Sphinx needs Python
// and runs the project's conf.py, so this reads just enough of the syntax to tell where code, headings
// and comments are: `.. code-block:: cpp` and its synonyms, and the literal block after `::`.

#ifndef DOCPROOF_EXTRACT_RST_H
#define DOCPROOF_EXTRACT_RST_H

#include "lib/extract/Block.h"

namespace docproof {

/// \p Language is that of blocks which name none, until a `highlight` directive.
void readRst(ArrayRef<Line> Text, StringRef Language, BlockList &Into);

/// Whether a directive of this name shows code.
bool isCodeDirective(StringRef Name);

/// Takes such a directive, which MyST has too. \p Content starts with its options.
Block &readCodeDirective(StringRef Name, StringRef Argument, const Line &Opener,
                         ArrayRef<Line> Content, StringRef Language, BlockList &Into);

} // namespace docproof

#endif

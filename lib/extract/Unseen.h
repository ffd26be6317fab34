// No reader knows every way to show code. So the lines that none took for a block are searched for
// what seems to open one, and for prompts. Those are listed as unchecked.

#ifndef DOCPROOF_EXTRACT_UNSEEN_H
#define DOCPROOF_EXTRACT_UNSEEN_H

#include "lib/extract/Block.h"

namespace docproof {

/// Whether \p Text opens a block of C or C++ in some markup.
bool opensCode(const Line &Text);

/// Lists what \p Text, a page or a comment, has outside \p Blocks. Their inclusions are not yet resolved.
void listUnseenBlocks(ArrayRef<Line> Text, ArrayRef<Block> Blocks, BlockList &Reader,
                      Document &Into);

/// Whether the fence of \p Piece has an attribute such as `no_run`, which would change the verdict.
bool hasRustdocAttribute(const Block &Piece);

inline constexpr StringRef RustdocAttribute =
    "it has an attribute of rustdoc's; use a directive or state its ending";

/// Whether a tag that names no known language has C or C++ in it, as `c/c++` and `main.cpp` do.
bool hintsAtCode(StringRef Tag);

/// Whether \p Piece is text that its label seems to give as output: "This prints:".
bool seemsToShowOutput(const Block &Piece);

} // namespace docproof

#endif

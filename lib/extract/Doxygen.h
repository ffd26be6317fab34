// Finds the blocks that Doxygen's commands make: `@code`, `@verbatim`, their aliases, and `@include`
// and its kin.

#ifndef DOCPROOF_EXTRACT_DOXYGEN_H
#define DOCPROOF_EXTRACT_DOXYGEN_H

#include "lib/extract/Block.h"

namespace docproof {

/// Takes the first such block that starts in the first line of \p Text, and gives the prose before
/// it to \p NoteProse. Returns how many lines are used up, which leaves in \p Text what follows the
/// block on its last line. Nothing if there is no block.
std::optional<size_t> readCommand(llvm::MutableArrayRef<Line> Text, BlockList &Into,
                                  llvm::function_ref<void(StringRef)> NoteProse);

/// Takes all of them from a page's paragraph. False if it has none.
bool readCommands(Lines Text, BlockList &Into);

/// \p Source with no `*/` inside code. Doxygen lets comments nest there in a .dox file.
std::string withoutNestedComments(std::string Source);

} // namespace docproof

#endif

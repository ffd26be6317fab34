// A page often shows what a block prints in a second block, tagged `output` or under the label
// "Output". That second block is no example: it is what the first must print.

#ifndef DOCPROOF_EXTRACT_OUTPUTBLOCKS_H
#define DOCPROOF_EXTRACT_OUTPUTBLOCKS_H

#include "lib/extract/Block.h"

namespace docproof {

/// The block that shows the output of the first of \p Blocks, or null. Commands for a shell may stand
/// between the two, unless \p HasRunner says that they are an example themselves.
const Block *findOutput(ArrayRef<Block> Blocks, const Config &Settings,
                        llvm::function_ref<bool(const Block &)> HasRunner);

/// Whether the last of \p Blocks, which no code has taken, shows output that may be that of C or C++.
bool isStrayOutput(ArrayRef<Block> Blocks, const Config &Settings);

/// Makes \p Subject, the last step of \p Code, expect \p Output. \p Page is the file of both blocks.
void stateOutput(Step &Subject, const Block &Code, const Block &Output, StringRef Page);

/// Whether a reader may take the last of \p Blocks for the output of the first, in other words than
/// those that make it so.
bool mayAnswer(ArrayRef<Block> Blocks);

} // namespace docproof

#endif

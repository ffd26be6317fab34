// A page often shows what a block prints in a second block, tagged `output` or under the label
// "Output". That second block is no example: it is what the first must print.

#ifndef DOCPROOF_EXTRACT_OUTPUTBLOCKS_H
#define DOCPROOF_EXTRACT_OUTPUTBLOCKS_H

#include "lib/extract/Block.h"

namespace docproof {

/// Whether \p Next, the block after \p Code, shows its output.
bool isOutputOf(const Block &Code, const Block &Next, const Config &Settings);

/// Makes \p Subject, the last step of \p Code, expect \p Output. \p Page is the file of both blocks.
void stateOutput(Step &Subject, const Block &Code, const Block &Output, StringRef Page);

} // namespace docproof

#endif

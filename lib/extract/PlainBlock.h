// Reads a block without prompts as steps, one for each output that it states.

#ifndef DOCPROOF_EXTRACT_PLAINBLOCK_H
#define DOCPROOF_EXTRACT_PLAINBLOCK_H

#include "lib/model/Config.h"

namespace docproof {

bool definesMain(ArrayRef<Line> Code);

/// A program is always one step.
std::vector<Step> readPlainBlock(ArrayRef<Line> Body, const Config &Settings);

} // namespace docproof

#endif

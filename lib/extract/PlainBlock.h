// Reads a block without prompts as steps, one for each output that it states.

#ifndef DOCPROOF_EXTRACT_PLAINBLOCK_H
#define DOCPROOF_EXTRACT_PLAINBLOCK_H

#include "lib/model/Example.h"

namespace docproof {

bool definesMain(ArrayRef<Line> Code);

/// \p Marker is Config::Marker. A program is always one step.
std::vector<Step> readPlainBlock(ArrayRef<Line> Body, StringRef Marker);

} // namespace docproof

#endif

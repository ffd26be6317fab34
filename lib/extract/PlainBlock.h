// A plain block has no prompts, and states its results in comments. To judge each result apart, the
// block is cut into steps. With the marker `->`:
//
//     int n = 2;                   step 1, which may print anything
//     std::cout << n; // -> 2      step 2, which must print 2

#ifndef DOCPROOF_EXTRACT_PLAINBLOCK_H
#define DOCPROOF_EXTRACT_PLAINBLOCK_H

#include "lib/model/Config.h"

namespace docproof {

bool definesMain(ArrayRef<Line> Code);

/// A program is always one step.
std::vector<Step> readPlainBlock(ArrayRef<Line> Body, const Config &Settings);

/// Whether \p Prose, just before a block, says that the block does not compile.
bool announcesCompileError(StringRef Prose);

/// If \p Steps are one `#if` with no other branch, after any includes, its condition. Otherwise an empty string.
std::string conditionRound(ArrayRef<Step> Steps);

} // namespace docproof

#endif

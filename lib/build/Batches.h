// Divides units among programs. Each program reads the headers again, which costs more than most examples do, so there are only as many as keep every core busy.

#ifndef DOCPROOF_BUILD_BATCHES_H
#define DOCPROOF_BUILD_BATCHES_H

#include "lib/generate/Program.h"

namespace docproof {

/// The largest comes first. With \p Isolated, each unit is a batch.
std::vector<Units> makeBatches(const Units &All, unsigned Jobs, bool Isolated);

/// Two parts, cut between contexts where \p Members span several.
std::pair<Units, Units> halve(const Units &Members);

} // namespace docproof

#endif

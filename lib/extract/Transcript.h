// A transcript is an example with prompts. Each prompt starts a step, and the lines after its code are
// what it must print:
//
//     >> 1 + 1
//     2

#ifndef DOCPROOF_EXTRACT_TRANSCRIPT_H
#define DOCPROOF_EXTRACT_TRANSCRIPT_H

#include "lib/model/Example.h"

namespace docproof {

bool isPrompt(const Line &Text, StringRef Prompt);

/// `>>f(1)` or `>>> f(1)`, but not a banner.
bool isNearMiss(const Line &Text, StringRef Prompt);

/// The code of the step whose prompt starts \p Text, a line for each line
/// taken.
Lines readCode(ArrayRef<Line> Text, StringRef Prompt);

/// Its index, if only comments, directives and complete statements come before it. After anything
/// else, `>>` is an operator.
std::optional<size_t> findFirstPrompt(ArrayRef<Line> Text, StringRef Prompt);

/// \p Text has such a prompt.
std::vector<Step> readTranscript(ArrayRef<Line> Text, StringRef Prompt, Notation Stated);

/// Moves the lines that state an ending from the step's Output to its End.
void readEnding(Step &Subject);

} // namespace docproof

#endif

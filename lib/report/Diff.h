// A unified diff of an expectation and an output.

#ifndef DOCPROOF_REPORT_DIFF_H
#define DOCPROOF_REPORT_DIFF_H

#include "lib/support/Basics.h"

namespace docproof {

struct DiffLine {
  /// `-` for expected, `+` for actual, a space for both, and `@` for the heading of a hunk.
  char Sign;
  std::string Text;
};

/// Lines are the same if they match. Empty where a diff would not help: for one line, and if
/// the lines of the two cannot be paired.
std::vector<DiffLine> diffLines(StringRef Expected, StringRef Actual);

} // namespace docproof

#endif

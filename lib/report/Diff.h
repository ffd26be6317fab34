// Shows a mismatch of several lines as a unified diff, so that the reader need not compare two blocks
// by eye. It only explains a failure; the matchers decide whether there is one.

#ifndef DOCPROOF_REPORT_DIFF_H
#define DOCPROOF_REPORT_DIFF_H

#include "lib/support/Basics.h"

namespace docproof {

struct DiffLine {
  /// `-` for expected, `+` for actual, a space for both, and `@` for the heading of a hunk.
  char Sign;
  std::string Text;
};

/// An expected line with a wildcard counts as unchanged if it matches. Empty where a diff would not
/// help: for one line, and if the lines of the two cannot be paired.
std::vector<DiffLine> diffLines(StringRef Expected, StringRef Actual);

} // namespace docproof

#endif

// The clang-tidy check does not check examples itself. It runs the docproof program and reads its
// report, so that the two cannot disagree.

#ifndef DOCPROOF_TOOL_TIDY_INVOCATION_H
#define DOCPROOF_TOOL_TIDY_INVOCATION_H

#include "clang/Tooling/Core/Replacement.h"

#include <string>
#include <vector>

namespace docproof::tidy {

struct Finding {
  /// With links followed.
  std::string File;
  /// The example's own first line, and the place of the failure.
  unsigned FirstLine = 0;
  unsigned Line = 0;
  unsigned Column = 0;
  std::string Message;
  std::string Details;
  std::vector<clang::tooling::Replacement> Fixes;
};

struct Findings {
  std::vector<Finding> Failures;
  std::vector<std::string> Errors;
};

/// With the build directory and flags that clang-tidy itself was given.
Findings runDocproof(const std::vector<std::string> &Paths);

/// True for the first translation unit of this run to ask about \p Path. Under
/// run-clang-tidy, a run is all the processes that it starts.
bool claim(const std::string &Path);

} // namespace docproof::tidy

#endif

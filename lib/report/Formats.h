// The forms that a report takes. Whatever an example printed stays text in each.

#ifndef DOCPROOF_REPORT_FORMATS_H
#define DOCPROOF_REPORT_FORMATS_H

#include "lib/report/Report.h"

namespace docproof {

enum class Format : uint8_t {
  Text,
  Tree,
  Json,
  JUnit,
  Sarif,
  GitHub,
  /// For <docproof/gtest.h>, which has no JSON parser: each example's path, shown
  /// path, line, name, status and diagnostic, each ended by a zero byte.
  Fields,
};

struct TextStyle {
  bool Color = false;
  bool Quiet = false;
  bool Verbose = false;
  bool ListsUnchecked = false;
};

std::string formatReport(const Report &Run, Format Kind, const TextStyle &Style);

std::string formatText(const Report &Run, const TextStyle &Style);
std::string formatTree(const Report &Run, const TextStyle &Style);
std::string formatJson(const Report &Run);
std::string formatJUnit(const Report &Run);
std::string formatSarif(const Report &Run);
std::string formatGitHub(const Report &Run);

/// `N passed, N failed, N skipped`, without a newline.
std::string formatSummary(const Report &Run);

} // namespace docproof

#endif

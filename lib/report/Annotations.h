// SARIF, GitHub and editors all show a run as messages at places in files. This is the one list of
// those messages, so that whatever fails a run is shown by each of them.

#ifndef DOCPROOF_REPORT_ANNOTATIONS_H
#define DOCPROOF_REPORT_ANNOTATIONS_H

#include "lib/report/Report.h"

namespace docproof {

struct Annotation {
  Location Where;
  /// It may have several lines.
  std::string Message;
  /// The reason that an example failed, or `require`, `warning` or `unchecked`.
  StringRef Rule;
  /// Otherwise it is a warning.
  bool IsError = true;
  /// The example that failed, in the report. Null if the message is not about one.
  const Example *Subject = nullptr;
};

/// Leaves out Report::Errors, which have no place.
std::vector<Annotation> annotationsOf(const Report &Run);

} // namespace docproof

#endif

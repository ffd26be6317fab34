// Which public declarations have examples, and whether those are the ones that
// --require asks for.

#ifndef DOCPROOF_REPORT_GATES_H
#define DOCPROOF_REPORT_GATES_H

#include "lib/model/Document.h"
#include "lib/parse/Facts.h"
#include "lib/report/Report.h"

namespace docproof {

struct Evidence {
  const Document *File;
  ArrayRef<Declaration> Declarations;
  /// The file's examples that passed, or were left to another run.
  std::vector<const Example *> Standing;
};

/// Fills in the report's Misses and, with \p WithCoverage, its Coverage.
void applyGates(ArrayRef<Evidence> Files, bool WithCoverage, Report &Into);

} // namespace docproof

#endif

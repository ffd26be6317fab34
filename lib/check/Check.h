// One whole run:
//
//     paths -> documents -> examples -> units -> programs -> verdicts -> report

#ifndef DOCPROOF_CHECK_CHECK_H
#define DOCPROOF_CHECK_CHECK_H

#include "lib/check/Request.h"
#include "lib/report/Report.h"
#include "lib/report/Update.h"
#include "lib/support/Journal.h"

#include <set>

namespace docproof {

struct Outcome {
  Report Findings;
  /// With Request::PlanUpdates, for each file that has mismatches.
  std::vector<FileUpdate> Updates;
  /// For every file that was looked at: the others that its verdicts rest on.
  std::map<std::string, std::set<std::shared_ptr<const Strings>>> Inputs;
  /// What was written, and where.
  Strings Notices;
};

Expected<Outcome> check(const Request &Asked, Journal &Log);

} // namespace docproof

#endif

// Everything that a run has to say, before it is put in any format.

#ifndef DOCPROOF_REPORT_REPORT_H
#define DOCPROOF_REPORT_REPORT_H

#include "lib/model/Result.h"

namespace docproof {

struct Covered {
  Location Where;
  std::string Name;
  bool HasExample = false;
};

struct Report {
  /// In path and line order.
  std::vector<Result> Results;
  std::vector<Remark> Warnings;
  /// What --require found lacking.
  std::vector<Remark> Misses;
  /// The public declarations, with --coverage.
  std::optional<std::vector<Covered>> Coverage;
  /// What docproof could not do.
  Strings Errors;
  /// The code and the prompts that were not checked, and why.
  std::vector<Remark> Unchecked;
  /// How many of those and of the warnings are in files that are Strict.
  size_t StrictFaults = 0;
  /// The run was to write the baseline, so no failure fails it.
  bool IsRecorded = false;

  size_t count(Status State) const {
    return llvm::count_if(Results,
                          [&](const Result &Checked) { return Checked.Outcome.State == State; });
  }
  int exitStatus() const {
    return !Errors.empty()
               ? 2
               : (count(Status::Failed) > 0 && !IsRecorded) || !Misses.empty() || StrictFaults > 0;
  }
};

} // namespace docproof

#endif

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
  unsigned UncheckedBlocks = 0;
  /// Some of those are unchecked because Blocks is not set, and not for their heading.
  bool CouldCheckMore = false;

  size_t count(Status State) const {
    return llvm::count_if(Results, [&](const Result &Each) { return Each.Outcome.State == State; });
  }
  int exitStatus() const {
    return !Errors.empty() ? 2 : count(Status::Failed) > 0 || !Misses.empty();
  }
};

} // namespace docproof

#endif

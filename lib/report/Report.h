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

/// A test framework knows only tests, so these stand as one that fails. It is on no line of its file.
inline Result asFailedTest(ArrayRef<Remark> StrictFaults) {
  const Remark &First = StrictFaults.front();
  Verdict Failure =
      Verdict::failure(Reason::Syntax, First.Where, "the run is strict: " + First.Message);
  Failure.Notes = StrictFaults.drop_front().vec();
  Example Subject;
  Subject.Where.File = First.Where.File;
  Subject.Name = "(strict)";
  return {Subject, Failure};
}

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
  /// Those of them and of the warnings that are in files which are Strict.
  std::vector<Remark> StrictFaults;
  /// The run was to write the baseline, so no failure fails it.
  bool IsRecorded = false;

  size_t count(Status State) const {
    return llvm::count_if(Results,
                          [&](const Result &Checked) { return Checked.Outcome.State == State; });
  }
  int exitStatus() const {
    return !Errors.empty() ? 2
                           : (count(Status::Failed) > 0 && !IsRecorded) || !Misses.empty() ||
                                 !StrictFaults.empty();
  }
};

} // namespace docproof

#endif

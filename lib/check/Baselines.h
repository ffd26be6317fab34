// The baselines of all the projects that a run touches.

#ifndef DOCPROOF_CHECK_BASELINES_H
#define DOCPROOF_CHECK_BASELINES_H

#include "lib/check/Case.h"
#include "lib/check/Request.h"
#include "lib/report/Baseline.h"

namespace docproof {

class Baselines {
public:
  explicit Baselines(const Project &Tree) : Tree(Tree) {}

  /// Gives every case what its project's baseline has for it.
  Error mark(CaseFiles &Files);

  /// An entry excuses one example, so a pasted copy of a known failure is new. Among examples with one
  /// text, this leaves each entry to the one of its name, or else to the first without any.
  static void shareOut(CaseFile &File);

  /// Makes Known the failures that the baseline excuses. With \p HasRun, an example that is in it but
  /// passes gets a warning.
  static void excuse(CaseFile &File, bool HasRun);

  /// Replaces the entries of \p Tested, which \p Files are among, by today's
  /// failures, and writes the baselines.
  Error rewrite(ArrayRef<std::string> Tested, const CaseFiles &Files, Request::Recording Which);

private:
  Expected<Baseline &> baselineOf(StringRef File);

  const Project &Tree;
  std::map<std::string, Baseline> ByRoot;
};

} // namespace docproof

#endif

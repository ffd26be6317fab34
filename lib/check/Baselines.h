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

  /// Settles each selected case of \p File with its verdict, as Known where the
  /// baseline excuses it. With \p HasRun, entries that pass again get a warning.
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

// The state of a run: its files, and each example on its way to a verdict.
// Every stage fills in its own fields, so the stages' tasks need no locks.

#ifndef DOCPROOF_CHECK_CASE_H
#define DOCPROOF_CHECK_CASE_H

#include "lib/generate/Unit.h"
#include "lib/model/Document.h"
#include "lib/model/Executable.h"
#include "lib/model/Result.h"
#include "lib/parse/Facts.h"

namespace docproof {

struct Case {
  const Example *TheExample = nullptr;
  /// How many examples before it in the file have the same text.
  unsigned Occurrence = 0;
  bool IsSelected = true;
  /// What the baseline has for its text.
  std::vector<KnownFailure> KnownFailures;
  /// It was compiled with declarations from earlier blocks, and so not run.
  bool BorrowsNames = false;
  /// It is a table of expressions, and was compiled with a `;` after each.
  bool IsListing = false;
  bool BuildHasModules = false;

  /// Set if it needs no building, and in the end for all.
  std::optional<Verdict> Settled;
  /// The one that runs, then one for each step that must not compile.
  std::vector<Unit> Units;
  /// One for each unit; unset if the run stopped first.
  std::vector<std::optional<Verdict>> Verdicts;
  std::optional<EntryPoint> Entry;
};

struct CaseFile {
  Document Doc;
  /// One for each of the file's examples.
  std::vector<Case> Cases;
  /// A gate or --coverage needs its declarations even without examples.
  bool IsGated = false;
  /// With --affected-by: neither it nor anything that it includes has changed.
  bool IsUntouched = false;
  FileOutline Declarations;

  std::vector<Remark> strictFaults() const {
    std::vector<Remark> All;
    if (Doc.Settings->Strict)
      llvm::append_range(All, llvm::concat<const Remark>(Doc.Warnings, Doc.Unchecked));
    return All;
  }
};
using CaseFiles = std::vector<CaseFile>;

} // namespace docproof

#endif

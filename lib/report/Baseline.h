// `.docproof-baseline`: the failures that are known and do not fail a run.
//
// An entry is a file and the fingerprint of an example's text, so it outlasts moves and renames within
// the file, but not an edit to the example. It records how that failed, so that a failure which gets
// worse is new. Users commit this file: every format and the fingerprint must stay readable for ever.

#ifndef DOCPROOF_REPORT_BASELINE_H
#define DOCPROOF_REPORT_BASELINE_H

#include "lib/model/Result.h"

namespace docproof {

inline constexpr StringRef BaselineFileName = ".docproof-baseline";

/// As the file has them: `output:2,5`.
std::string reasonAndSteps(const KnownFailure &Entry);

class Baseline {
public:
  /// The baseline of the project at \p Root; empty if it has none.
  static Expected<Baseline> load(StringRef Root);
  static Expected<Baseline> parse(StringRef Text, StringRef Root);

  /// Those for examples with this file and text.
  std::vector<KnownFailure> entriesFor(const Example &Subject) const;

  void add(const Example &Subject, const Verdict &Failure);
  void keep(const Example &Subject, KnownFailure Entry);

  /// Drops the entries of \p File.
  void forget(StringRef File);

  /// The name that an entry for \p Subject gets.
  static std::string labelOf(const Example &Subject);

  std::string text() const;
  Error save() const;

private:
  /// The file as written, and the fingerprint.
  using Key = std::pair<std::string, std::string>;
  Key keyOf(const Example &Subject) const;

  std::string Root;
  std::multimap<Key, KnownFailure> Entries;
};

} // namespace docproof

#endif

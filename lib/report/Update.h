// Works out the edits that make expectations say what the examples printed.
// It writes nothing. An edit is kept only if the file then reads back with the
// same code, steps and endings, and with that step passing.

#ifndef DOCPROOF_REPORT_UPDATE_H
#define DOCPROOF_REPORT_UPDATE_H

#include "lib/extract/Assemble.h"
#include "lib/model/Result.h"

namespace docproof {

struct Edit {
  /// In bytes of the file as it was read.
  size_t Offset = 0;
  size_t Length = 0;
  std::string Text;
  /// Where the failure that it mends was reported.
  Location Where;
  /// The lines of expectation that go, and that come.
  Strings Removed;
  Strings Added;
};

struct FileUpdate {
  std::string Path;
  /// The bytes that the edits are made against.
  std::string Original;
  /// In order.
  std::vector<Edit> Edits;
  /// The expectations that are left alone, and why.
  std::vector<Remark> Refusals;

  std::string revised() const;
  /// Where a line of Original is after the edits, or the line before them.
  unsigned revisedLine(unsigned Number) const;
};

/// \p Failures are results of \p File's examples.
FileUpdate planUpdate(const Document &File, ArrayRef<const Result *> Failures,
                      const RunnerLookup &FindRunner);

/// Writes the revised text, unless the file has changed since it was read.
Error applyUpdate(const FileUpdate &Update);

/// The edits as YAML for clang-apply-replacements.
std::string formatFixes(ArrayRef<FileUpdate> Updates);

} // namespace docproof

#endif

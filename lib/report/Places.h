// docproof names a place by an absolute path and a column in bytes. Code hosts want a path from the
// repository's root, GitHub counts characters, and SARIF and editors count UTF-16. This converts.

#ifndef DOCPROOF_REPORT_PLACES_H
#define DOCPROOF_REPORT_PLACES_H

#include "lib/model/Example.h"
#include "lib/support/LineTable.h"

namespace docproof {

/// The column of \p Place in UTF-16 code units, counted from 1. A byte-order mark takes none.
unsigned utf16ColumnOf(const LineTable &Table, const char *Place);

/// From the root of its git repository, which is how code hosts name a file.
std::string repositoryPath(StringRef Path);

/// Reads each file once.
class SourceLines {
public:
  /// The line, and the bytes in it before the place. A byte-order mark is in neither.
  std::pair<StringRef, size_t> at(const Location &Where);

  /// From the place to the end of the text on its line, counted from 1. The end is just past it.
  struct Span {
    unsigned Begin;
    unsigned End;
  };
  Span inUtf16(const Location &Where);
  Span inCharacters(const Location &Where);

private:
  std::map<std::string, std::pair<std::string, std::optional<LineTable>>> Files;
};

} // namespace docproof

#endif

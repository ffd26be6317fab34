// An unordered container prints in an order that differs between standard libraries, so no
// expectation could hold. docproof sorts the printed items, which therefore need no `<`.

#ifndef DOCPROOF_RUN_LISTSORTER_H
#define DOCPROOF_RUN_LISTSORTER_H

#include "lib/support/Basics.h"

namespace docproof {

class ListSorter {
public:
  /// Takes the number of a DocproofUnordered record. \p Text is the output so far, and \p Roles has a
  /// role for each of its bytes. When a list ends, its items are sorted in both.
  void see(int64_t Piece, std::string &Text, std::string &Roles);

private:
  /// For each open list: where it starts, and where each item ends.
  std::vector<std::vector<size_t>> Open;
};

} // namespace docproof

#endif

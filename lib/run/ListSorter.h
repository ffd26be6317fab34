// Puts the items of an unordered container in order by their text, so that they need no `<`.

#ifndef DOCPROOF_RUN_LISTSORTER_H
#define DOCPROOF_RUN_LISTSORTER_H

#include "lib/support/Basics.h"

namespace docproof {

class ListSorter {
public:
  /// Takes a DocproofUnordered piece that has come at the end of \p Text. \p Roles go with that.
  void see(int64_t Piece, std::string &Text, std::string &Roles);

private:
  /// For each open list: where it starts, and where each item ends.
  std::vector<std::vector<size_t>> Open;
};

} // namespace docproof

#endif

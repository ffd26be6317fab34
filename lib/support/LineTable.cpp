#include "lib/support/LineTable.h"

namespace docproof {

LineTable::LineTable(StringRef Text) : Text(Text), Starts{Text.begin()} {
  for (size_t I = 0; I < Text.size(); ++I)
    if (Text[I] == '\n' || (Text[I] == '\r' && !Text.substr(I + 1).starts_with("\n")))
      Starts.push_back(Text.begin() + I + 1);
}

unsigned LineTable::lineOf(const char *Place) const {
  assert(Place >= Text.begin() && Place <= Text.end() && "the place is in another text");
  return llvm::upper_bound(Starts, Place) - Starts.begin();
}

unsigned LineTable::columnOf(const char *Place) const {
  return Place - Starts[lineOf(Place) - 1] + 1;
}

StringRef LineTable::line(unsigned Number) const {
  if (Number == 0 || Number > Starts.size())
    return Text.take_back(0);
  const char *End = Number == Starts.size() ? Text.end() : Starts[Number];
  return StringRef(Starts[Number - 1], End - Starts[Number - 1]).rtrim("\r\n");
}

} // namespace docproof

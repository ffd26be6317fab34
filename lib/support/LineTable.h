// Finds the line and column of a place in a text, without counting lines from the start each time.

#ifndef DOCPROOF_SUPPORT_LINETABLE_H
#define DOCPROOF_SUPPORT_LINETABLE_H

#include "lib/support/Basics.h"

namespace docproof {

class LineTable {
public:
  explicit LineTable(StringRef Text);

  /// Counted from 1.
  unsigned lineOf(const char *Place) const;
  unsigned columnOf(const char *Place) const;
  /// Without its line end; empty past the last line.
  StringRef line(unsigned Number) const;
  unsigned size() const { return Starts.size(); }

private:
  StringRef Text;
  std::vector<const char *> Starts;
};

} // namespace docproof

#endif

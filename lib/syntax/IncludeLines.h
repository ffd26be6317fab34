// Finds the headers that a text names, without preprocessing it, and so under every condition.
//
//     #include "a.h"              Included, and Named
//     #if __has_include(<b.h>)    Tested, and Named
//     #define PORT <c.h>          Named
//     #include PORT               ComputesNames

#ifndef DOCPROOF_LIB_SYNTAX_INCLUDELINES_H
#define DOCPROOF_LIB_SYNTAX_INCLUDELINES_H

#include "lib/support/Basics.h"

namespace docproof {

struct IncludeLines {
  /// Each with its opening quote or bracket.
  Strings Included;
  /// All that looks like a header's name in any directive, without quotes or brackets.
  Strings Named;
  Strings Tested;
  /// A macro spells a header's name.
  bool ComputesNames = false;
  /// It has `#embed`, which takes in a file as data.
  bool Embeds = false;
};

IncludeLines readIncludeLines(StringRef Text);

/// All that is in quotes or angle brackets in \p Text and could name a header.
Strings findHeaderNames(StringRef Text);

} // namespace docproof

#endif

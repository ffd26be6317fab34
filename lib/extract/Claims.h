// Finds the comments in a plain block that state output. PlainBlock.h then ties each to its code. One
// starts with a marker such as `->`, or with a label, which takes in the comment lines after it:
//
//     puts("a");
//     // Output:
//     // a

#ifndef DOCPROOF_EXTRACT_CLAIMS_H
#define DOCPROOF_EXTRACT_CLAIMS_H

#include "lib/model/Config.h"
#include "lib/support/LineTable.h"

namespace docproof {

/// A block's lines as one text, with the way back from a part of that to its place in the file.
struct BlockText {
  explicit BlockText(Lines Body) : Body(std::move(Body)), Text(textOf(this->Body)), Table(Text) {}
  BlockText(const BlockText &) = delete;

  Line lineAt(StringRef Part) const;
  Lines slice(const char *Begin, const char *End) const;

  Lines Body;
  std::string Text;
  LineTable Table;
};

/// Output that a comment states.
struct Claim {
  /// In the first and the last of its comments.
  const char *Place;
  const char *LastPlace;
  Lines Output;
  /// A marker speaks of one statement, `// Output:` of all that went before.
  bool IsMarker = false;
  MarkerWording Wording;
  /// Set later, if it is about a statement that cannot be a step of its own.
  std::optional<MarkedStatement> Inner;
  bool IsAtReturn = false;
};

std::vector<Claim> findClaims(const BlockText &Source, const Config &Settings);

} // namespace docproof

#endif

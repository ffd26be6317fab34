// Names examples after what they document, as in `geo::Box::area` and `geo::Box::area#2`. Reports,
// CTest and --filter use these names, so they do not depend on line numbers.

#ifndef DOCPROOF_PARSE_NAMES_H
#define DOCPROOF_PARSE_NAMES_H

#include "lib/model/Document.h"
#include "lib/parse/Facts.h"

namespace docproof {

/// Finds the declarations of one file by their lines.
class DeclarationIndex {
public:
  explicit DeclarationIndex(ArrayRef<Declaration> All);

  /// The one that the comment stands before, or with `///<` after.
  const Declaration *documentedBy(const Attachment &Comment) const;

  /// That one, or else the innermost that holds the comment.
  const Declaration *nearest(const Attachment &Comment) const;

private:
  std::vector<const Declaration *> ByLine;
};

/// Sets each example's Outline and a Name that is unique in the file.
void nameExamples(Document &File, ArrayRef<Declaration> Declarations);

} // namespace docproof

#endif

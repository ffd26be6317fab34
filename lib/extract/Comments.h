// The comments of a C or C++ file that can hold examples, without their
// margins.

#ifndef DOCPROOF_EXTRACT_COMMENTS_H
#define DOCPROOF_EXTRACT_COMMENTS_H

#include "lib/model/Example.h"

namespace docproof {

struct Comment {
  Lines Text;
  Attachment Place;
  /// Written `///`, `//!`, `/**` or `/*!`.
  bool IsDocumentation = false;
};

/// Those that start their line, and trailing ones such as `///<`. Line comments
/// of one style on consecutive lines are one comment.
std::vector<Comment> findComments(const std::string &Source);

} // namespace docproof

#endif

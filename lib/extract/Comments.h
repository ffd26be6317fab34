// Finds the comments of a C or C++ file, and takes away their margins (`///`, ` * `). Each line keeps
// its place in the file, so that errors can point into the comment.

#ifndef DOCPROOF_EXTRACT_COMMENTS_H
#define DOCPROOF_EXTRACT_COMMENTS_H

#include "lib/model/Example.h"

namespace docproof {

struct Comment {
  Lines Text;
  Attachment Place;
  /// Written `///`, `//!`, `/**` or `/*!`.
  bool IsDocumentation = false;
  bool IsInFunction = false;
};

/// Those that start their line, and documentation comments anywhere. Line comments
/// of one style on consecutive lines are one comment.
void forEachComment(const std::string &Source, llvm::function_ref<void(Comment)> Visit);

} // namespace docproof

#endif

// Decides which headers can go into one program without any example being able
// to tell.
//
// They must include the same things in the same order, and do nothing else to
// the preprocessor. What they declare must be reachable only by name, and no
// other header, example or common include may mention those names.

#ifndef DOCPROOF_PARSE_SHARING_H
#define DOCPROOF_PARSE_SHARING_H

#include "lib/parse/Preprocessed.h"

namespace docproof {

/// A header that has no directives but a guard and includes ahead of its code.
struct SimpleHeader {
  /// The same for headers whose includes mean the same.
  std::string Includes;
  std::string Guard;
};
std::optional<SimpleHeader> asSimpleHeader(const std::string &Source, StringRef Path);

struct Candidate {
  std::string Path;
  std::string Guard;
  /// The words of its examples and their set-up.
  llvm::StringSet<> ExampleWords;
  /// The words of its source, macros among them.
  llvm::StringSet<> SourceWords;
};

/// Groups of indices that can share. \p Together has all the candidates as its
/// members; one that is in no group needs preprocessing alone.
std::vector<std::vector<size_t>> findSharers(const Preprocessed &Together,
                                             ArrayRef<Candidate> Candidates);

} // namespace docproof

#endif

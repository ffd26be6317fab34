// Preprocesses a context and reads the result, unless the cache has that for the same files.

#ifndef DOCPROOF_PARSE_VIEWS_H
#define DOCPROOF_PARSE_VIEWS_H

#include "lib/parse/Preprocessed.h"
#include "lib/parse/Workshop.h"

namespace docproof {

struct View {
  /// Nothing if the preprocessor failed.
  std::optional<Preprocessed> Seen;
  std::string Messages;
};

/// See readPreprocessed for \p Watched and \p Members. \p WithComments keeps comments in place of
/// the definitions of macros.
Expected<View> viewOf(const Workshop &Shop, const Compiler &With, const std::string &Source,
                      ArrayRef<std::string> Watched = {}, ArrayRef<std::string> Members = {},
                      bool WithComments = false);

} // namespace docproof

#endif

// Preprocesses some code and reads the result. That is cached with a record of the files read, so
// that a run with no changes starts no preprocessor.

#ifndef DOCPROOF_PARSE_VIEWS_H
#define DOCPROOF_PARSE_VIEWS_H

#include "lib/parse/BuildServices.h"
#include "lib/parse/Preprocessed.h"

namespace docproof {

struct View {
  /// Nothing if the preprocessor failed.
  std::optional<Preprocessed> Contents;
  std::string Messages;
};

/// \p Watched get a FileView. \p WithComments keeps comments in place of the directives.
Expected<View> viewOf(const BuildServices &Services, const Compiler &With,
                      const std::string &Source, ArrayRef<std::string> Watched = {},
                      bool WithComments = false);

} // namespace docproof

#endif

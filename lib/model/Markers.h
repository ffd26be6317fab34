// What a marker's own wording says about the result that follows it.

#ifndef DOCPROOF_MODEL_MARKERS_H
#define DOCPROOF_MODEL_MARKERS_H

#include "lib/support/Text.h"

namespace docproof {

/// Whether the marker that ends \p Text is a word such as `prints`, which no value can satisfy.
inline bool endsInWordForOutput(StringRef Text) {
  auto EndsIn = [&](StringRef Word) { return Text.ends_with_insensitive(Word); };
  return !Text.empty() && llvm::isAlpha(Text.back()) && !EndsIn("returns") && !EndsIn("yields") &&
         !EndsIn("gives");
}

} // namespace docproof

#endif

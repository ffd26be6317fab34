// The stage that turns an example into code.

#ifndef DOCPROOF_GENERATE_GENERATE_H
#define DOCPROOF_GENERATE_GENERATE_H

#include "lib/generate/Unit.h"
#include "lib/parse/Preprocessed.h"

namespace docproof {

/// Where an example stands.
struct Surroundings {
  std::shared_ptr<const Context> Base;
  const Preprocessed &Seen;
  Scope Namespaces;
  /// Tells apart examples of one file that have the same text.
  unsigned Occurrence = 0;
};

/// The unit that runs the example; or with \p Rejected, the one that must fail
/// to compile in that step.
Unit generateUnit(const Example &Subject, const Surroundings &Around,
                  std::optional<size_t> Rejected = std::nullopt);

} // namespace docproof

#endif

// Asks the preprocessor which examples do not apply under the project's flags.

#ifndef DOCPROOF_CHECK_SKIPS_H
#define DOCPROOF_CHECK_SKIPS_H

#include "lib/check/Case.h"
#include "lib/parse/BuildServices.h"
#include "lib/parse/Views.h"

namespace docproof {

/// Tells whether a comment is in a region that #if leaves out of \p Source.
class InactiveRegions {
public:
  InactiveRegions(const BuildServices &Services, const Compiler &With, std::string Source,
                  Strings Watched, const Preprocessed &Contents)
      : Services(Services), With(With), Source(std::move(Source)), Watched(std::move(Watched)),
        Contents(Contents) {}

  /// Settles \p Subject, an example of the file \p Path, if so.
  Error skipIfInactive(Case &Subject, const std::string &Path);

private:
  const BuildServices &Services;
  const Compiler &With;
  std::string Source;
  Strings Watched;
  const Preprocessed &Contents;
  std::optional<View> WithComments;
};

/// Settles \p Subject unless the condition of its `if` directive holds after \p Opening.
Error skipUnlessConditionHolds(Case &Subject, const BuildServices &Services, const Compiler &With,
                               const std::string &Opening);

} // namespace docproof

#endif

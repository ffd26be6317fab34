// Looks at a tree and proposes a configuration for it. It compiles nothing.

#ifndef DOCPROOF_CHECK_SURVEY_H
#define DOCPROOF_CHECK_SURVEY_H

#include "lib/project/Project.h"

namespace docproof {

/// The text of a commented `.docproof.yaml` for \p Root. \p Flags are those that
/// the user gave, and go into it.
Expected<std::string> proposeConfig(StringRef Root, ArrayRef<std::string> Flags);

} // namespace docproof

#endif

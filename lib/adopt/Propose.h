// Proposes a configuration for a tree. It parses the project's headers, and runs nothing of it.

#ifndef DOCPROOF_ADOPT_PROPOSE_H
#define DOCPROOF_ADOPT_PROPOSE_H

#include "lib/project/Project.h"
#include "lib/support/Journal.h"

namespace docproof {

/// The text of a commented `.docproof.yaml` for \p Root. The flags in \p Given go into it.
Expected<std::string> proposeConfig(StringRef Root, const ProjectOptions &Given);

} // namespace docproof

#endif

// A comment may state a result in a form or a place that cannot be checked, as `// always returns 0`
// does. This finds those, so that they are listed as unchecked.

#ifndef DOCPROOF_EXTRACT_UNREADCLAIMS_H
#define DOCPROOF_EXTRACT_UNREADCLAIMS_H

#include "lib/model/Config.h"

namespace docproof {

/// Whether \p Words are an output label, or a short phrase round one: "The output is".
bool introducesOutput(StringRef Words, ArrayRef<std::string> Labels);

/// The comments in \p Steps that seem to state a result, but are neither code nor expected output.
Lines findUnreadClaims(ArrayRef<Step> Steps, const Config &Settings);

} // namespace docproof

#endif

// An example's own `main`, which becomes an ordinary function named \p Id + "_main".

#ifndef DOCPROOF_GENERATE_OWNMAIN_H
#define DOCPROOF_GENERATE_OWNMAIN_H

#include "lib/generate/Arrange.h"
#include "lib/generate/CodeWriter.h"

namespace docproof {

/// From here on, `main` means that function.
void renameMain(CodeWriter &Out, StringRef Id);

void writeMain(CodeWriter &Out, const Placed &Main, StringRef Id);

/// Calls it with no arguments but a name, and leaves its result in `docproof_status`.
void writeCallOfMain(CodeWriter &Out, const Placed &Main, StringRef Id);

} // namespace docproof

#endif

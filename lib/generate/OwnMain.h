// An example's own `main`, which becomes an ordinary function named \p Id + "_main".

#ifndef DOCPROOF_GENERATE_OWNMAIN_H
#define DOCPROOF_GENERATE_OWNMAIN_H

#include "lib/generate/Arrange.h"
#include "lib/generate/CodeWriter.h"

namespace docproof {

/// Gives that name to its definition and to later uses of it. Members named `main` keep theirs.
void renameMain(std::vector<Placed> &Items, StringRef Id);

void writeMain(CodeWriter &Out, const Placed &Main);

/// Whether \p Code calls it.
bool callsMain(const Item &Code);

/// Calls it with no arguments but a name, and leaves its result in `docproof_status`.
void writeCallOfMain(CodeWriter &Out, const Placed &Main, StringRef Id);

} // namespace docproof

#endif

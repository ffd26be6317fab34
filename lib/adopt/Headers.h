// Chooses `Include`: a few headers that parse together and declare what the examples use.

#ifndef DOCPROOF_ADOPT_HEADERS_H
#define DOCPROOF_ADOPT_HEADERS_H

#include "lib/adopt/Probe.h"
#include "lib/adopt/Survey.h"

namespace docproof {

/// Their paths, in the order in which they parse.
Expected<Strings> chooseHeaders(const Survey &Tree, const Probe &Compiler);

} // namespace docproof

#endif

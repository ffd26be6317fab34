// Reads from an example's code what the build must know: which standard headers it needs, whether
// it can share a program, and whether a cached build of it can be trusted.

#ifndef DOCPROOF_GENERATE_TRAITS_H
#define DOCPROOF_GENERATE_TRAITS_H

#include "lib/generate/Script.h"

namespace docproof {

/// A unit that has no code yet.
Unit describeUnit(const Script &Code, const VisibleNames &Visible);

} // namespace docproof

#endif

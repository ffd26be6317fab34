// What the build needs to know about a unit, read from its code.

#ifndef DOCPROOF_GENERATE_TRAITS_H
#define DOCPROOF_GENERATE_TRAITS_H

#include "lib/generate/Script.h"

namespace docproof {

/// A unit that has no code yet.
Unit describeUnit(const Script &Code, const VisibleNames &Visible);

} // namespace docproof

#endif

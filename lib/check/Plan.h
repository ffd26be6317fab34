// Preprocesses as little as gives every example its context, and turns the
// examples into units.
//
// One run of the preprocessor serves all files that the configured includes
// cover; one more serves each set of headers that can share a program; any other
// file has its own, as has each distinct set of includes in examples.

#ifndef DOCPROOF_CHECK_PLAN_H
#define DOCPROOF_CHECK_PLAN_H

#include "lib/check/Sites.h"
#include "lib/parse/Outline.h"

namespace docproof {

/// Gives each case its Units or settles it. With \p Isolated, no headers share.
Error plan(ArrayRef<SiteGroup> Groups, const Workshop &Shop, Outliner &Names, bool Isolated);

} // namespace docproof

#endif

// Preprocesses as little as gives every example its context, and turns the examples into units.
//
// One run of the preprocessor serves all files that the configured includes cover. The other
// headers are preprocessed together, and again in groups if some cannot share a program. The same
// is done for the includes that examples have themselves.

#ifndef DOCPROOF_CHECK_PLAN_H
#define DOCPROOF_CHECK_PLAN_H

#include "lib/build/ModuleFiles.h"
#include "lib/check/Groups.h"
#include "lib/parse/BuildServices.h"
#include "lib/parse/Outline.h"

namespace docproof {

/// Gives each case its Units or settles it. With \p Isolated, no headers share.
Error plan(std::vector<ToolchainGroup> &Groups, const BuildServices &Services, ModuleFiles &Modules,
           Outliner &Names, bool Isolated);

} // namespace docproof

#endif

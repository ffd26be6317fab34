// Finds all the units that an error in a template's instance affects.
//
// A compiler reports such an error once, for the first unit that asks for the instance. Evicting
// those one at a time would take a compile for each. So the template's body is replaced by a call
// of a marker, and the object file says who reaches the same instance.

#ifndef DOCPROOF_BUILD_BROKENTEMPLATE_H
#define DOCPROOF_BUILD_BROKENTEMPLATE_H

#include "lib/build/Compile.h"

namespace docproof {

/// Those of \p Batch that need the instance in which \p Blamed met \p Fault. None if that is in doubt.
Expected<Units> findFellowUsers(const ToolInvoker &Invoker, const Units &Batch, const Unit &Blamed,
                                const CompileError &Fault);

} // namespace docproof

#endif

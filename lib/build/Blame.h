// Works out which unit each compile error belongs to, so that one bad example can leave its program
// and the others go on. An error inside a template belongs to the unit whose line instantiated it:
//
//     lib.h:3: error: no member named 'size'
//     lib.h:40: note: in instantiation of 'f<int>' requested here      the example at line 40

#ifndef DOCPROOF_BUILD_BLAME_H
#define DOCPROOF_BUILD_BLAME_H

#include "lib/build/Diagnostics.h"
#include "lib/generate/Unit.h"

namespace docproof {

bool isWrittenIn(const Unit &Subject, const Location &Where);

/// The place in \p Subject's own lines that \p Error arose from, if any.
std::optional<Location> placeIn(const Unit &Subject, const CompileError &Error);

Complaint complaintAbout(const Unit &Subject, const CompileErrors &Errors);

/// Whether \p Error is from the check that ends each unit: one has left a scope open.
bool isDerailment(const CompileError &Error);

/// Whether \p Error is from taking an aggregate apart by structured bindings.
bool isAboutBindings(const CompileError &Error);

/// The errors of each member. All are empty if the first error is no member's,
/// since the rest may only follow from it.
std::vector<CompileErrors> blame(ArrayRef<const Unit *> Members, const CompileErrors &Errors);

/// Why \p Errors are not what a `does not compile` step asked for, or nothing.
std::optional<CompileError> findWrongRejection(const Unit &Probe, const CompileErrors &Errors);

} // namespace docproof

#endif

// Builds the selected cases, and runs each as soon as its program is linked, so that no core waits
// for the slowest compile.

#ifndef DOCPROOF_CHECK_EXECUTE_H
#define DOCPROOF_CHECK_EXECUTE_H

#include "lib/build/Parts.h"
#include "lib/check/Case.h"
#include "lib/check/Request.h"
#include "lib/parse/BuildServices.h"
#include "lib/parse/Outline.h"
#include "lib/run/Session.h"

namespace docproof {

/// Starts on the libraries that the files' examples used last time, while the examples are planned.
void prepareLibraries(const CaseFiles &Files, const Project &Tree, const BuildServices &Services,
                      PartStore &Parts);

/// Fills in the cases' Verdicts. Unless the request is to run, a case that
/// would run gets only its Entry. \p Names gets the time that is left over.
Error execute(CaseFiles &Files, const Request &Asked, const Project &Tree,
              const BuildServices &Services, PartStore &Parts, Outliner &Names);

Expected<Conditions> conditionsFor(const Example &Subject, const Document &File,
                                   const Request &Asked, const Project &Tree);

/// The first failure among the case's units, if it has one.
Verdict verdictOf(const Case &Done);

} // namespace docproof

#endif

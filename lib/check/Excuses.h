// Some plain blocks fail without showing any fault of their page: they are not meant as code, are meant
// to fail, or need what no run here can supply. They are listed as unchecked, and never pass.

#ifndef DOCPROOF_CHECK_EXCUSES_H
#define DOCPROOF_CHECK_EXCUSES_H

#include "lib/model/Result.h"

namespace docproof {

/// Why \p Failure shows no fault of \p Subject's page. Empty if it may.
std::string findExcuse(const Example &Subject, const Verdict &Failure, bool BuildHasModules);

} // namespace docproof

#endif

// For code that schedules or caches the work of compilers. Code that only runs one takes the
// ToolInvoker alone.

#ifndef DOCPROOF_LIB_PARSE_BUILDSERVICES_H
#define DOCPROOF_LIB_PARSE_BUILDSERVICES_H

#include "lib/parse/Inputs.h"
#include "lib/parse/ToolInvoker.h"
#include "lib/support/Cache.h"
#include "lib/support/Workers.h"

namespace docproof {

struct BuildServices : ToolInvoker {
  const Cache &Store;
  Workers &Pool;
  mutable InputTracker Inputs{*this, Store};
};

} // namespace docproof

#endif

// What docproof does for a command line. Each returns the exit status.

#ifndef DOCPROOF_TOOL_COMMANDS_H
#define DOCPROOF_TOOL_COMMANDS_H

#include "lib/check/Check.h"
#include "tool/Options.h"

namespace docproof {

/// Checks once, updates if asked to, and reports.
Expected<Outcome> checkAndReport(const Options &Given);

Error writeInitialConfig(const Options &Given);

/// Checks again whenever an input changes or a key is pressed, until `q` or an
/// interrupt. Returns the last run's exit status.
int watch(const Options &Given);

} // namespace docproof

#endif

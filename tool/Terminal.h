// Standard output and standard error.

#ifndef DOCPROOF_TOOL_TERMINAL_H
#define DOCPROOF_TOOL_TERMINAL_H

#include "lib/support/Journal.h"

namespace docproof {

/// Whether standard output is a terminal that takes colour.
bool wantsColor();

/// Fails if the reader has gone or the disk is full.
Error printOutput(StringRef Text);

/// `docproof: ...` on standard error.
void printNotice(const Twine &Message);
void printError(const Twine &Message);

/// Shows the run's remarks with \p Verbose, and its progress on a terminal.
void attachToTerminal(Journal &Log, bool Verbose);
void clearProgress();

/// Reports an error and gives its status. After an interrupt it does not return.
int exitStatusOf(Expected<int> Status);

void printTimeReport(const Journal &Log, Duration Elapsed);

} // namespace docproof

#endif

// The standard streams, as far as the system's own calls are needed for them.

#ifndef DOCPROOF_LIB_SUPPORT_CONSOLE_H
#define DOCPROOF_LIB_SUPPORT_CONSOLE_H

#include "lib/support/Text.h"

namespace docproof {

enum class Stream : uint8_t { Output = 1, Messages = 2 };

std::error_code writeTo(Stream Which, StringRef Text);

/// Whether it is a terminal that takes colours and cursor movements.
bool isCapableTerminal(Stream Which);

/// What arrives on standard input within \p Timeout, which an interrupt cuts short. Nothing once the
/// input has ended.
std::optional<std::string> readInput(Duration Timeout);

/// Until the result is destroyed, a terminal passes on each key at once and does not show it.
std::shared_ptr<void> readSingleKeys();

} // namespace docproof

#endif

// Small operations on text that several stages share.

#ifndef DOCPROOF_SUPPORT_TEXT_H
#define DOCPROOF_SUPPORT_TEXT_H

#include "lib/support/Basics.h"

#include <chrono>

namespace docproof {

using Duration = std::chrono::nanoseconds;

/// Reads a positive time that has a unit: ns, us, ms, s or min.
std::optional<Duration> parseDuration(StringRef Text);
std::string formatDuration(Duration Time);

/// Reads a positive size that has a unit: KiB, MiB or GiB.
std::optional<uint64_t> parseSize(StringRef Text);
std::string formatSize(uint64_t Bytes);

/// "; did you mean 'x'?" for the choice nearest to \p Word, if one is near.
std::string suggestNearest(StringRef Word, ArrayRef<StringRef> Choices);

/// Valid UTF-8 without control characters other than newline and tab, which is
/// safe on a terminal and in XML. Other bytes become `\xNN`.
std::string printable(StringRef Bytes);

/// GitHub's runner takes `##[` anywhere in a log as a command. \p Instead is put for it.
std::string withoutLogCommands(StringRef Text, StringRef Instead = "## [");

/// A C string literal, quotes included. UTF-8 is left as it is.
std::string quoteForC(StringRef Bytes, char Quote = '"');

/// A command as a POSIX shell would read it.
std::string quoteForShell(ArrayRef<std::string> Command);

/// The words of a command line, with its quotes and backslashes read.
Strings splitCommand(StringRef Command);

/// The files that a Makefile rule depends on.
Strings parseMakeRule(StringRef Rule);

/// "1 block", "2 blocks".
std::string counted(size_t Count, StringRef Noun);

inline bool isIdentifierCharacter(char C) {
  return C == '_' || (C >= '0' && C <= '9') || (C >= 'a' && C <= 'z') || (C >= 'A' && C <= 'Z');
}

} // namespace docproof

#endif

// Writes one failure or warning as a compiler would, so that people and editors can read it: the
// place, the line with a caret, and about a screen of details.

#ifndef DOCPROOF_REPORT_DIAGNOSTIC_H
#define DOCPROOF_REPORT_DIAGNOSTIC_H

#include "lib/report/Formats.h"
#include "lib/report/Places.h"

namespace docproof {

/// Printable, and on one line.
std::string oneLine(StringRef Text);

/// `file:line:column`.
std::string formatLocation(const Location &Where);

enum class Tint : uint8_t { Bold, Red, Green, Yellow, Cyan };
std::string paint(const TextStyle &Style, Tint Color, const Twine &Text);

/// What follows a failure's message: both sides of a mismatch, output, notes and
/// the hint. Every line is indented.
std::string formatDetails(const Verdict &Failure, const TextStyle &Style = {});

/// Reads the lines that it quotes from the files, each once.
class DiagnosticPrinter {
public:
  explicit DiagnosticPrinter(TextStyle Style) : Style(Style) {}

  std::string remark(const Remark &Said, StringRef Severity);
  std::string failure(const Result &Failed);

private:
  std::string quote(const Location &Where);

  TextStyle Style;
  SourceLines Sources;
};

} // namespace docproof

#endif

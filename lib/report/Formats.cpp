#include "lib/report/Diagnostic.h"
#include "lib/support/Files.h"

namespace docproof {

static std::string formatFields(const Report &Run) {
  DiagnosticPrinter Printer({});
  std::string Out;
  std::vector<Result> Others;
  if (!Run.StrictFaults.empty())
    Others.push_back(asFailedTest(Run.StrictFaults));
  for (const Result &Checked : llvm::concat<const Result>(Run.Results, Others)) {
    const auto &[Subject, Outcome] = Checked;
    for (const std::string &Field :
         {Subject.Where.File, displayPath(Subject.Where.File), std::to_string(Subject.Where.Line),
          oneLine(Subject.Name), nameOf(Outcome.State).str(),
          Outcome.failed() ? Printer.failure(Checked) : oneLine(Outcome.Message)})
      Out.append(Field).push_back('\0');
  }
  return Out;
}

static std::string formatAs(const Report &Run, Format Kind, const TextStyle &Style) {
  switch (Kind) {
  case Format::Text:
    return formatText(Run, Style);
  case Format::Tree:
    return formatTree(Run, Style);
  case Format::Json:
    return formatJson(Run);
  case Format::JUnit:
    return formatJUnit(Run);
  case Format::Sarif:
    return formatSarif(Run);
  case Format::GitHub:
    return formatGitHub(Run);
  case Format::Fields:
    return formatFields(Run);
  }
  llvm_unreachable("every format is handled");
}

std::string formatReport(const Report &Run, Format Kind, const TextStyle &Style) {
  return withoutLogCommands(formatAs(Run, Kind, Style),
                            Kind == Format::Json || Kind == Format::Sarif ? "#\\u0023["
                            : Kind == Format::JUnit                       ? "#&#35;["
                                                                          : "## [");
}

} // namespace docproof

// JUnit XML, in the subset that both Jenkins and GitLab read.

#include "lib/report/Diagnostic.h"
#include "lib/support/Files.h"

#include "llvm/Support/Format.h"

namespace docproof {
namespace {

struct Case {
  std::string Name;
  Duration Time{};
  /// "failure", "error", "skipped" or nothing.
  StringRef Element;
  StringRef Type;
  std::string Message;
  std::string Body;
};

std::string escaped(StringRef Text) {
  std::string Out;
  llvm::raw_string_ostream Stream(Out);
  llvm::printHTMLEscaped(printable(Text), Stream);
  return Out;
}

void writeTime(llvm::raw_ostream &Out, Duration Time) {
  Out << " time=\"" << llvm::format("%.3f", std::chrono::duration<double>(Time).count()) << '"';
}

void writeSuite(llvm::raw_ostream &Out, StringRef File, ArrayRef<Case> Cases) {
  auto Count = [&](StringRef Element) {
    return std::ranges::count(Cases, Element, &Case::Element);
  };
  Duration Total{};
  for (const Case &Subject : Cases)
    Total += Subject.Time;
  Out << "  <testsuite name=\"" << escaped(oneLine(File)) << "\" tests=\"" << Cases.size()
      << "\" failures=\"" << Count("failure") << "\" errors=\"" << Count("error") << "\" skipped=\""
      << Count("skipped") << '"';
  writeTime(Out, Total);
  Out << ">\n";
  // Jenkins takes what precedes the last dot as the package, so the file's own
  // dots become a character that only looks like one.
  std::string Class = "docproof." + llvm::join(llvm::split(oneLine(File), '.'), "\u2024");
  for (const Case &Subject : Cases) {
    Out << "    <testcase classname=\"" << escaped(Class) << "\" name=\""
        << escaped(oneLine(Subject.Name)) << '"';
    writeTime(Out, Subject.Time);
    if (Subject.Element.empty()) {
      Out << "/>\n";
      continue;
    }
    Out << ">\n      <" << Subject.Element << " message=\"" << escaped(oneLine(Subject.Message))
        << '"';
    if (!Subject.Type.empty())
      Out << " type=\"" << Subject.Type << '"';
    Out << '>' << escaped(Subject.Body) << "</" << Subject.Element << ">\n    </testcase>\n";
  }
  Out << "  </testsuite>\n";
}

} // namespace

std::string formatJUnit(const Report &Run) {
  DiagnosticPrinter Printer({});
  std::map<std::string, std::vector<Case>> Suites;
  for (const Result &Checked : Run.Results) {
    const Verdict &Outcome = Checked.Outcome;
    Case Next{.Name = Checked.Subject.Name, .Time = Outcome.Time};
    if (Outcome.failed())
      Next = {Next.Name,           Next.Time,       "failure",
              nameOf(Outcome.Why), Outcome.Message, Printer.failure(Checked)};
    else if (Outcome.State != Status::Passed)
      Next = {
          Next.Name,
          Next.Time,
          "skipped",
          "",
          (nameOf(Outcome.State) + (Outcome.Message.empty() ? "" : ": ") + Outcome.Message).str(),
          ""};
    Suites[displayPath(Checked.Subject.Where.File)].push_back(std::move(Next));
  }
  for (const Remark &Note : Run.Misses)
    Suites[displayPath(Note.Where.File)].push_back(
        {Note.Message + " (line " + std::to_string(Note.Where.Line) + ")",
         {},
         "failure",
         "require",
         Note.Message,
         Printer.remark(Note, "error")});
  for (const std::string &Message : Run.Errors)
    Suites["docproof"].push_back({Message, {}, "error", "error", Message, Message});

  std::string Text;
  llvm::raw_string_ostream Out(Text);
  Out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"docproof\">\n";
  for (const auto &[File, Cases] : Suites)
    writeSuite(Out, File, Cases);
  Out << "</testsuites>\n";
  return Text;
}

} // namespace docproof

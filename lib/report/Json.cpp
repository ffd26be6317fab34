// The reports in JSON: docproof's own, and SARIF.

#include "lib/report/Annotations.h"
#include "lib/report/Diagnostic.h"
#include "lib/support/Files.h"

#include "llvm/Support/JSON.h"

namespace docproof {
namespace {
namespace json = llvm::json;

template <typename Writer> std::string document(Writer Write) {
  std::string Text;
  llvm::raw_string_ostream Stream(Text);
  json::OStream Out(Stream, 2);
  Out.object([&] { Write(Out); });
  return Text + "\n";
}

std::string valid(StringRef Bytes) {
  constexpr size_t MostBytes = size_t{64} << 10;
  Bytes = Bytes.take_front(MostBytes);
  return json::isUTF8(Bytes) ? Bytes.str() : printable(Bytes);
}

void writePlace(json::OStream &Out, const Location &Where) {
  Out.attribute("file", valid(displayPath(Where.File)));
  Out.attribute("line", Where.Line);
}

void writeRemark(json::OStream &Out, const Remark &Said) {
  writePlace(Out, Said.Where);
  Out.attribute("column", Said.Where.Column);
  Out.attribute("message", valid(Said.Message));
}

void writeExample(json::OStream &Out, const Result &Checked) {
  const Verdict &Outcome = Checked.Outcome;
  writePlace(Out, Checked.Subject.Where);
  Out.attribute("name", valid(Checked.Subject.Name));
  Out.attribute("status", nameOf(Outcome.State));
  if (Outcome.Why != Reason::None)
    Out.attribute("reason", nameOf(Outcome.Why));
  if (Checked.Subject.Asks.CompileOnly)
    Out.attribute("compiledOnly", true);
  Out.attribute("microseconds",
                std::chrono::duration_cast<std::chrono::microseconds>(Outcome.Time).count());
  if (Outcome.State == Status::Skipped)
    Out.attribute("message", valid(Outcome.Message));
  if (Outcome.State != Status::Failed && Outcome.State != Status::Known)
    return;
  Out.attributeObject("failure", [&] {
    writeRemark(Out, {Outcome.Where, Outcome.Message});
    if (Outcome.Comparison) {
      Out.attribute("expected", valid(Outcome.Comparison->first));
      Out.attribute("actual", valid(Outcome.Comparison->second));
    }
    if (Outcome.Why == Reason::Fragment)
      Out.attribute("missing", json::Array(Outcome.MissingNames));
    Out.attribute("details", formatDetails(Outcome));
  });
}

template <typename Range, typename Writer>
void writeObjects(json::OStream &Out, StringRef Key, const Range &All, Writer Write) {
  Out.attributeArray(Key, [&] {
    for (const auto &Checked : All)
      Out.object([&] { Write(Out, Checked); });
  });
}

struct Rule {
  StringRef Id;
  StringRef Summary;
  StringRef Help;
};

constexpr std::array<Rule, 18> Rules{{
    {"output", "An example's output differs from its expectation",
     "Correct the code or the expectation. docproof --update rewrites expectations."},
    {"compile", "An example does not compile",
     "Correct it, or supply what it lacks with Include or Setup."},
    {"link", "An example does not link",
     "Name the library in Link, or point docproof at a build directory."},
    {"exception", "An example throws unexpectedly",
     "Correct it, or end the expectation with 'throws TYPE'."},
    {"assertion", "An assertion in an example fails", "Correct the code or the assertion."},
    {"crash", "An example crashes", "docproof --emit=DIR writes it as a program for a debugger."},
    {"exit", "An example leaves before its end",
     "Correct it, or end the expectation with 'exits N'."},
    {"timeout", "An example runs too long",
     "Correct it, or give it longer with the timeout directive."},
    {"limit", "An example uses too much output or memory",
     "Correct it, or raise MaxOutput or MaxMemory."},
    {"syntax", "An example cannot be read", "Correct its brackets, fence or directives."},
    {"runner", "A block fails in its runner", "Correct the block or the runner."},
    {"property", "A property does not hold",
     "The message has the smallest arguments that were found."},
    {"budget", "An example is over its budget", "Make it shorter or faster, or raise the budget."},
    {"fragment", "A block uses names that nothing declares",
     "Declare them, or record the block with --write-baseline=fragments."},
    {"synopsis", "A synopsis differs from the library", "Correct its names or parameters."},
    {"require", "A declaration lacks a required example", "Add an example that shows it."},
    {"warning", "Documentation is not checked as it seems to be",
     "The message says what to change."},
    {"unchecked", "A block is not checked, and the run is strict",
     "The message says why. Make it an example, or give it the skip directive."},
}};

std::string uriOf(StringRef Path) {
  std::string Uri;
  for (char C : repositoryPath(Path))
    Uri += llvm::isAlnum(C) || StringRef("/-._~").contains(C) ? std::string(1, C)
                                                              : "%" + llvm::toHex(StringRef(&C, 1));
  return Uri;
}

json::Value sarifResult(SourceLines &Sources, const Annotation &Said) {
  const Location &Where = Said.Where;
  // Braces would be placeholders, and brackets links.
  std::string Text;
  for (char C : (Said.Subject ? printable(Said.Subject->Name) + ": " : "") + Said.Message)
    Text += C == '{' || C == '}'   ? std::string(2, C)
            : C == '[' || C == ']' ? std::string{'\\', C}
                                   : std::string(1, C);
  auto [Begin, End] = Sources.inUtf16(Where);
  unsigned Number = std::max(Where.Line, 1U);
  json::Object Place{{"artifactLocation", json::Object{{"uri", uriOf(Where.File)}}},
                     {"region", json::Object{{"startLine", Number},
                                             {"startColumn", Begin},
                                             {"endLine", Number},
                                             {"endColumn", End}}}};
  return json::Object{
      {"ruleId", Said.Rule},
      {"level", Said.IsError ? "error" : "warning"},
      {"message", json::Object{{"text", Text}}},
      {"locations", json::Array{json::Object{{"physicalLocation", std::move(Place)}}}}};
}

} // namespace

std::string formatJson(const Report &Run) {
  return document([&](json::OStream &Out) {
    Out.attribute("version", 1);
    writeObjects(Out, "examples", Run.Results, writeExample);
    writeObjects(Out, "warnings", Run.Warnings, writeRemark);
    writeObjects(Out, "unchecked", Run.Unchecked, [](json::OStream &Into, const Remark &Note) {
      writePlace(Into, Note.Where);
      Into.attribute("why", valid(Note.Message));
    });
    writeObjects(Out, "gates", Run.Misses, writeRemark);
    if (Run.Coverage)
      writeObjects(Out, "coverage", *Run.Coverage, [](json::OStream &Into, const Covered &Entry) {
        writePlace(Into, Entry.Where);
        Into.attribute("name", valid(Entry.Name));
        Into.attribute("covered", Entry.HasExample);
      });
    Out.attributeArray("errors", [&] {
      for (const std::string &Message : Run.Errors)
        Out.value(valid(Message));
    });
    Out.attributeObject("summary", [&] {
      for (Status State : {Status::Passed, Status::Failed, Status::Skipped, Status::Known})
        Out.attribute(nameOf(State), Run.count(State));
      Out.attribute("unchecked", Run.Unchecked.size());
    });
  });
}

std::string formatSarif(const Report &Run) {
  json::Array Described;
  for (const Rule &Entry : Rules)
    Described.push_back(json::Object{
        {"id", Entry.Id},
        {"shortDescription", json::Object{{"text", Entry.Summary}}},
        {"fullDescription", json::Object{{"text", (Entry.Summary + ". " + Entry.Help).str()}}},
        {"help", json::Object{{"text", Entry.Help}}}});
  SourceLines Sources;
  json::Array Results;
  for (const Annotation &Note : annotationsOf(Run))
    Results.push_back(sarifResult(Sources, Note));
  json::Object Driver{
      {"name", "docproof"}, {"version", DOCPROOF_VERSION}, {"rules", std::move(Described)}};
  return document([&](json::OStream &Out) {
    Out.attribute("$schema", "https://json.schemastore.org/sarif-2.1.0.json");
    Out.attribute("version", "2.1.0");
    Out.attribute(
        "runs",
        json::Array{json::Object{
            {"tool", json::Object{{"driver", std::move(Driver)}}},
            {"invocations", json::Array{json::Object{{"executionSuccessful", Run.Errors.empty()}}}},
            {"columnKind", "utf16CodeUnits"},
            {"results", std::move(Results)}}});
  });
}

} // namespace docproof

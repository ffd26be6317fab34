#include "lib/build/Diagnostics.h"

#include "llvm/ADT/SetVector.h"

#include <re2/re2.h>

namespace docproof {

static bool leadsToError(StringRef Note) {
  return startsWithOneOf(Note,
                         {"required from", "recursively required", "required by", "required for",
                          "in instantiation", "in expansion of macro", "in 'constexpr' expansion",
                          "in implicit", "in call to", "while ", "in defaulted", "in evaluation",
                          "synthesized method", "in definition of macro"}) ||
         Note.ends_with("requested here") || Note.ends_with("required here");
}

static void addNote(Remark Note, CompileError &Into) {
  constexpr size_t MostNotes = 100;
  // These only announce the next note, or speak of code that docproof wrote.
  if (Into.Notes.size() < MostNotes &&
      !startsWithOneOf(Note.Message,
                       {"template argument deduction/substitution failed", "expanded from",
                        "to match this", "suggested alternative", "each undeclared"}))
    Into.Notes.push_back(std::move(Note));
}

CompileErrors parseErrors(StringRef Output) {
  static const RE2 Placed(R"((.+?):(\d+):(?:(\d+):)? +(?:(fatal error|error|note|warning|)"
                          R"(sorry, unimplemented|internal compiler error): )?(.*))",
                          RE2::Latin1);
  static const RE2 Unplaced(R"([^ :]+: (?:fatal )?error: (.*)|error: (.*))", RE2::Latin1);
  CompileErrors Errors;
  // GCC prints the way to an error before it, once for all in that function.
  std::vector<Location> Before;
  bool NotesBelong = false;
  for (StringRef Row : llvm::split(Output, '\n')) {
    std::string File, Column, Kind, Text, Other;
    unsigned Number = 0;
    re2::StringPiece Whole(Row.data(), Row.size());
    if (Row.starts_with("In file included") || Row.starts_with(" "))
      continue;
    if (RE2::FullMatch(Whole, Placed, &File, &Number, &Column, &Kind, &Text)) {
      Location Where{File, Number};
      llvm::to_integer(Column, Where.Column);
      if (Kind.empty()) {
        Before.push_back(Where);
        if (NotesBelong && Text.starts_with("required for the satisfaction"))
          addNote({Where, Text}, Errors.back());
      } else if (Kind == "note") {
        if (NotesBelong && leadsToError(Text))
          Errors.back().Via.push_back(Where);
        else if (NotesBelong)
          addNote({Where, Text}, Errors.back());
      } else if ((NotesBelong = Kind != "warning")) {
        Errors.push_back({Where, Kind.starts_with("internal") ? Kind + ": " + Text : Text, Before});
      }
    } else if (RE2::FullMatch(Whole, Unplaced, &Text, &Other)) {
      Errors.push_back({.Message = Text + Other});
    } else if (Row.contains(": In ") || Row.contains(": At ") || Row.starts_with("In ")) {
      Before.clear();
    }
  }
  if (Errors.empty())
    Errors.push_back({.Message = Output.trim().split('\n').first.str()});
  return Errors;
}

std::string undeclaredName(StringRef Message) {
  static const RE2 Undeclared(
      R"((?:undeclared (?:identifier|function|library function)|unknown type name|)"
      R"(no (?:member|template|type|namespace) named|has no member named|)"
      R"(implicit declaration of function|undeclared (?:template|label)|field designator|)"
      R"(has no non-static data member named|does not have any field named|unknown field|)"
      R"(there are no arguments to|member initializer|unknown template name|invalid suffix|)"
      R"(literal operator(?: for call to)?|explicit instantiation of non-template type) ['"](?:operator\"\")?([^'"]+)['"])"
      R"(|^(?:label )?'([^']+)' (?:was not declared|used but not defined|is not a class template|does not name a|has not been declared|undeclared|)"
      R"(is not a member of|is not a namespace|in namespace '[^']*' does not name|)"
      R"(in '[^']*' does not name))",
      RE2::Latin1);
  std::string After, Before;
  RE2::PartialMatch(Message.str(), Undeclared, &After, &Before);
  std::string Name = After + Before;
  return Name.substr(StringRef(Name).find_last_of(':') + 1);
}

bool isSyntaxError(StringRef Message) {
  // A misspelt name in a declaration makes one that fits nothing.
  static const RE2 Misfit(
      R"(marked '(?:override|final)'|no declaration matches|does not match any declaration|)"
      R"(forbids declaration of|a type specifier is required|(?:undeclared |non-)template|)"
      R"(is not a template|must use '\w+' tag|empty character constant|)"
      R"(should have been declared inside|type defaults to 'int'|type specifier missing|)"
      R"(^template argument \d+ is invalid|^found ':' in nested-name-specifier)",
      RE2::Latin1);
  return RE2::PartialMatch(Message.str(), Misfit) ||
         startsWithOneOf(Message,
                         {"expected", "extraneous", "stray", "missing terminating", "unexpected",
                          "invalid digit", "parse error", "invalid preprocessing directive",
                          "exponent has no", "too many decimal", "'else' without"});
}

bool isFatal(const CompileError &Error) {
  StringRef Text = Error.Message;
  return Error.Where.File.empty() || Text.starts_with("internal compiler error") ||
         Text.ends_with("file not found") || Text.ends_with("No such file or directory");
}

} // namespace docproof

#include "lib/check/Excuses.h"

#include "lib/build/Diagnostics.h"
#include "lib/build/Foretold.h"
#include "lib/generate/StandardHeaders.h"
#include "lib/project/Includes.h"
#include "lib/syntax/Items.h"
#include "lib/syntax/Modules.h"

#include <csignal>
#include <re2/re2.h>

namespace docproof {

/// As it is written. Empty if \p Failure is not in the example's own code.
static StringRef lineAt(const Example &Subject, const Verdict &Failure) {
  for (const Step &Part : Subject.Steps)
    for (const Line &Row : Part.Unfilled.empty() ? Part.Code : Part.Unfilled)
      if (Row.Number == Failure.Where.Line && Failure.Where.File == Subject.codeFile())
        return Row.Text;
  return {};
}

/// Pages also use code blocks to show a type, a table, bytes or a few braces. With no `;`, `=` or call,
/// such a block does not try to do anything. It is still wrong to name what the library lacks.
static bool isNotation(const Example &Subject, const Verdict &Failure) {
  std::string Text = textOf(Subject.Steps.front().Code);
  std::vector<Token> Code = lex(Text);
  bool IsExcerpt = Failure.Why == Reason::Syntax && findUnbalanced(Code);
  return (IsExcerpt || Failure.Why == Reason::Compile) && undeclaredName(Failure.Message).empty() &&
         llvm::none_of(Code, [&](const Token &Word) {
           return Word.isDirective() || Word.isAny({";", "=", "(", "<<"}) ||
                  (Word.is("{") && !IsExcerpt);
         });
}

/// Whether \p Failure is on a line such as `is_even(2) -> true`. No member is named by a value.
static bool isAtArrowToValue(const Example &Subject, const Verdict &Failure) {
  static const RE2 Claim(R"(\s*[^;/]*\S +-> +(true|false|-?\d[\w.]*|"[^"]*")\s*)", RE2::Latin1);
  // GCC stops at a missing name, before it gets to the arrow.
  return (Failure.Why == Reason::Fragment ||
          (Failure.Why == Reason::Compile && undeclaredName(Failure.Message).empty())) &&
         RE2::FullMatch(lineAt(Subject, Failure).str(), Claim);
}

/// Whether the stated output ends in a failed assertion's message, and the example does abort. Each C
/// library words that in its own way, so there is nothing to compare.
static bool abortsAsItsOutputSays(const Example &Subject, const Verdict &Failure) {
  static const RE2 Report(R"((?i)\bassert(ion)?\b.*\b(fail|error)|\bfailed assert)", RE2::Latin1);
  std::string Output = textOf(Subject.Steps.back().Output);
  StringRef Stated = StringRef(Output).rtrim();
  return Failure.Signal == SIGABRT && Subject.Steps.size() == 1 &&
         RE2::PartialMatch(Stated.substr(Stated.rfind('\n') + 1).str(), Report);
}

/// What \p Subject asks for that the compiler had no way to get, or an empty string.
static std::string findOutOfReach(const Example &Subject, const Verdict &Failure,
                                  bool BuildHasModules) {
  static const RE2 Url(R"(^\s*#\s*include\s*[<"]https?://)", RE2::Latin1);
  // Unless modules are turned on, GCC does not know the keyword.
  static const RE2 AboutImport(R"(\bmodule\b|'import')", RE2::Latin1);
  if (RE2::PartialMatch(lineAt(Subject, Failure).str(), Url))
    return "it includes a URL, which only an online compiler can fetch";
  // If the build has other modules, the name may be out of date.
  if (BuildHasModules || !RE2::PartialMatch(Failure.Message, AboutImport))
    return {};
  Strings Imports = readModuleLines(codeOf(Subject)).Imports;
  return Imports.empty() ? ""
                         : "it imports '" + Imports.front() + "', but no build has any modules";
}

std::string findExcuse(const Example &Subject, const Verdict &Failure, bool BuildHasModules) {
  static const RE2 NotInStd("'(\\w+)' (?:in namespace|is not a member of) 'std'", RE2::Latin1);
  if (!Subject.IsPlain || Subject.Malformed || !Failure.failed())
    return {};
  if (abortsAsItsOutputSays(Subject, Failure))
    return "it aborts, and its stated output is an assertion's message; state 'aborts' instead";
  if (std::string Why =
          Failure.Why == Reason::Compile ? findOutOfReach(Subject, Failure, BuildHasModules) : "";
      !Why.empty())
    return Why;
  if (Failure.IsSetUpFault || Subject.Steps.size() != 1 || statesResult(Subject.Steps))
    return {};
  if (Failure.Why == Reason::Compile && isForetold(Subject, Failure.Where, Failure.Message))
    return "it does not compile, as its text says; state 'does not compile' to check that";
  if (isNotation(Subject, Failure))
    return "it has no statement, and does not compile";
  if (isAtArrowToValue(Subject, Failure))
    return "it writes a result after '->', which is not code; put that in a comment";
  if (std::string Name; RE2::PartialMatch(Failure.Message, NotInStd, &Name) &&
                        isStandardHeader("<" + Name + ">") &&
                        llvm::is_contained(findIncludeOperands(codeOf(Subject)), "<" + Name))
    return "it includes <" + Name + ">, which needs a newer standard or standard library";
  return {};
}

} // namespace docproof

#include "lib/build/Explain.h"

#include "lib/build/Blame.h"
#include "lib/build/Fragments.h"
#include "lib/generate/Runtime.h"

#include "llvm/Demangle/Demangle.h"

#include <re2/re2.h>

namespace docproof {

/// As against docproof's runtime and the code that it generates.
static bool isUsersFile(StringRef File) {
  return !File.empty() && !File.starts_with("<") && isFile(File) && !File.contains(RuntimeFolder) &&
         !filename(parent_path(File)).starts_with("docproof-");
}

/// The compiler's notes, without the standard library's many candidates if the project has any.
static void addNotes(const CompileError &Error, Verdict &Into) {
  auto IsSystems = [](const Remark &Note) {
    return Note.Where.File.contains("/include/c++/") ||
           Note.Where.File.starts_with("/usr/include/");
  };
  auto IsCandidate = [](const Remark &Note) { return Note.Message.starts_with("candidate"); };
  bool HasOwnCandidate = llvm::any_of(
      Error.Notes, [&](const Remark &Note) { return IsCandidate(Note) && !IsSystems(Note); });
  bool IsKept = true;
  for (const Remark &Note : Error.Notes) {
    IsKept = IsCandidate(Note) ? !HasOwnCandidate || !IsSystems(Note) : IsKept;
    if (IsKept && isUsersFile(Note.Where.File))
      Into.Notes.push_back({Note.Where, inUsersTerms(Note.Message)});
  }
}

/// An error in code that docproof added may lie past the end of its line. Then the line's start is meant.
static Location withinCode(const Example &Subject, Location Where) {
  const Line *Holder = nullptr;
  for (const Step &Part : Subject.Steps)
    for (const Line &Row : Part.Code)
      if (Where.File == Subject.codeFile() && Row.Number == Where.Line && !Row.isBlank())
        Holder = &Row;
  if (Holder && Where.Column >= Holder->Column + StringRef(Holder->Text).rtrim().size())
    Where.Column = Holder->unindented().Column;
  return Where;
}

static bool mentions(const CompileError &Error, StringRef Word) {
  return Error.Message.contains(Word) ||
         llvm::any_of(Error.Notes, [&](const Remark &Note) { return Note.Message.contains(Word); });
}

static bool isAboutMarker(const CompileError &Error) {
  return mentions(Error, "docproof_mark") || mentions(Error, "docproof_checkpoint");
}

Verdict explainCompileError(const Example &Subject, const CompileError &Error,
                            const std::optional<Location> &Own) {
  static const RE2 Unsupported(R"(Cannot(Print|Generate)<(.*?) ?>(?:'|"|$))");
  static const RE2 NotAtFileScope("(at|outside of a) (file scope|function)|outside "
                                  "functions|(array bound|size of array .*) is not an integ|"
                                  "initializer element is not|non-local lambda");
  Verdict Result =
      Verdict::failure(Reason::Compile, Own.value_or(Subject.Where), inUsersTerms(Error.Message));
  if (Error.IsRefusal)
    return Verdict::failure(Reason::Syntax, Result.Where, Error.Message);
  if (isDerailment(Error))
    return Verdict::failure(Reason::Compile, Subject.Where, "a macro leaves a brace open");
  Result.IsSetUpFault =
      !Own || (Own->File != Subject.codeFile() && Own->File != Subject.Where.File);
  static const RE2 CxxHeader(R"('[a-z_]+' file not found|^[a-z_]+: No such file)");
  if (!Own && Subject.Lang == Language::C && RE2::PartialMatch(Error.Message, CxxHeader))
    return Verdict::failure(Reason::Compile, Subject.Where,
                            "this block is tagged as C, but the headers that it sees are C++");
  static const RE2 LacksDeclaration("in namespace|is not a member of|incomplete type");
  Result.MayLackHeader = isFatal(Error) || RE2::PartialMatch(Error.Message, LacksDeclaration);
  bool IsElsewhere = !Own || Own->File != Error.Where.File || Own->Line != Error.Where.Line;
  // `expected ';'` is the same text each time, but not the same mistake.
  if (Result.IsSetUpFault ||
      (!isSyntaxError(Error.Message) &&
       (!undeclaredName(Error.Message).empty() || isFatal(Error) || IsElsewhere)))
    Result.Cause =
        Result.Message +
        (IsElsewhere && !isFatal(Error) ? Error.Where.File + std::to_string(Error.Where.Line) : "");
  if (Own && !Subject.IsProgram && RE2::PartialMatch(Error.Message, NotAtFileScope)) {
    Result = Verdict::failure(Reason::Syntax, Result.Where,
                              "a definition cannot follow this variable: " + Result.Message);
    Result.Hint = "move the example's definitions before it";
    return Result;
  }
  if (isAboutMarker(Error))
    return Verdict::failure(Reason::Syntax, withinCode(Subject, Result.Where),
                            "a result cannot be stated in code that must be a constant expression");
  if (!isUsersFile(Error.Where.File) && mentions(Error, "bind") &&
      (mentions(Error, "bit-field") || mentions(Error, "bitfield"))) {
    Result.Message = "cannot generate a value of a type that has a bit-field";
    Result.Hint = "specialise docproof::Arbitrary for it";
    return Result;
  }
  std::string Action;
  std::string Type;
  if (RE2::PartialMatch(Result.Message, Unsupported, &Action, &Type)) {
    bool IsPrint = Action == "Print";
    Result.Where = withinCode(Subject, Result.Where);
    Result.Message =
        (IsPrint ? "cannot print" : "cannot generate") + (" a value of type '" + Type + "'");
    Result.Hint = IsPrint ? "add an operator<< or a formatter for it (in C, print it yourself), or "
                            "end the step with "
                            "';' to hide the value"
                          : "specialise docproof::Arbitrary<" + Type + ">";
    return Result;
  }
  StringRef File = Error.Where.File;
  if (isUsersFile(File) && (File != Result.Where.File || Error.Where.Line != Result.Where.Line))
    Result.Notes.push_back({Error.Where, Own ? "the error is here"
                                             : "the example cannot be built because of this line"});
  addNotes(Error, Result);
  if (isFatal(Error) && !File.empty() && !Error.Message.starts_with("internal"))
    Result.Hint = "name its folder with -I in Flags, or point -p at a compile_commands.json";
  else if (Subject.standsAlone() && !undeclaredName(Error.Message).empty())
    Result.Hint = "a program is compiled as written; is an #include missing?";
  else if (Subject.Comment && !File.empty() && !Own &&
           (!undeclaredName(Error.Message).empty() || Error.Message.contains("incomplete")))
    Result.Hint =
        "if this header needs another before it, name that one in Include in .docproof.yaml";
  return Result;
}

static Verdict explainRejection(const Example &Subject, const Unit &Probe, const Ending &Wanted,
                                const CompileErrors &Errors) {
  const Line &Stated = Wanted.Written.front();
  Location Where{Subject.codeFile(), Stated.Number, Stated.unindented().Column};
  if (Errors.empty()) {
    Verdict Result = Verdict::failure(Reason::Output, Where, "this step compiles, but should not");
    for (auto [Index, Part] : llvm::enumerate(Subject.Steps))
      if (!Part.End.Written.empty() && Part.End.Written.front().Number == Stated.Number)
        Result.FailedSteps.push_back(Index + 1);
    return Result;
  }
  std::optional<CompileError> Wrong = findWrongRejection(Probe, Errors);
  auto IsMarked = [&](const Location &Place) {
    return Place.File == Where.File && Place.Line >= Wanted.Statement->FirstToken.Line &&
           Place.Line <= Wanted.Statement->LastToken.Line;
  };
  if (const CompileError &First = Errors.front();
      !Wrong && Wanted.Statement && !IsMarked(First.Where) && llvm::none_of(First.Via, IsMarked))
    return explainCompileError(Subject, First, placeIn(Probe, First));
  if (!Wrong)
    return {};
  std::optional<Location> Own = placeIn(Probe, *Wrong);
  Verdict Result = explainCompileError(Subject, *Wrong, Own);
  if (std::string Name = undeclaredName(Wrong->Message); Own && !Name.empty())
    Result.Hint =
        "an undeclared name may be a typo; if it is meant, write 'does not compile: " + Name + "'";
  else if (Own)
    Result.Notes.push_back({Where, "no error says '" + Wanted.Text.value_or("") + "'"});
  return Result;
}

/// Where the example spells the last name in \p Symbol.
static Location findMention(const Example &Subject, StringRef Symbol) {
  RE2 Mention("\\b(" + RE2::QuoteMeta(plainNameOf(Symbol)) + ")\\b", RE2::Latin1);
  re2::StringPiece Found;
  for (const Step &Part : Subject.Steps)
    for (const Line &Code : Part.Code)
      if (!Code.trimmed().starts_with("#") && RE2::PartialMatch(Code.Text, Mention, &Found))
        return {Subject.codeFile(), Code.Number, Code.from(Found.data() - Code.Text.data()).Column};
  return Subject.Where;
}

static Verdict explainLink(const Example &Subject, const LinkFailure &Failure) {
  if (Failure.Undefined.empty()) {
    Verdict Result =
        Verdict::failure(Reason::Link, Subject.Where, "cannot link: " + Failure.Message);
    Result.Cause = Result.Message;
    Result.IsSetUpFault = !Failure.MayBeAnothers && !Failure.IsExamplesFault;
    return Result;
  }
  constexpr size_t MostNamed = 3;
  Strings Names;
  for (const std::string &Symbol : ArrayRef(Failure.Undefined).take_front(MostNamed))
    Names.push_back("'" + inUsersTerms(llvm::demangle(Symbol)) + "'");
  size_t Others = Failure.Undefined.size() - Names.size();
  Verdict Result = Verdict::failure(Reason::Link, findMention(Subject, Failure.Undefined.front()),
                                    "no definition of " + llvm::join(Names, ", ") +
                                        (Others ? " or of " + counted(Others, "other") : ""));
  Result.Cause = Result.Message;
  for (const std::string &Symbol : Failure.Undefined)
    if (std::string Name = plainNameOf(Symbol); !Name.empty())
      Result.Particulars.push_back(std::move(Name));
  Result.Hint = "its library, which -v shows, does not have it; name the library, object or source "
                "that does in Link or after '--'";
  return Result;
}

static Verdict explainPlainBlock(const Example &Subject, const Unit &Code,
                                 const CompileErrors &Errors) {
  SortedErrors Sorted = sortErrors(Subject, Code, Errors);
  Verdict Result;
  if (Sorted.Fault) {
    Result = explainCompileError(Subject, *Sorted.Fault, placeIn(Code, *Sorted.Fault));
    Result.Hint = Sorted.Hint.empty() ? Result.Hint : Sorted.Hint;
    if (std::string Name = undeclaredName(Sorted.Fault->Message);
        Result.MayLackHeader && !Name.empty())
      if (StringRef Near = Code.Base->Library->findNearMiss(Name); !Near.empty())
        std::tie(Result.Hint, Result.MayLackHeader) =
            std::pair(("did you mean '" + Near + "'?").str(), false);
  } else if (Sorted.FirstMissing) {
    Result = Verdict::failure(
        Reason::Fragment, placeIn(Code, *Sorted.FirstMissing).value_or(Subject.Where),
        "a fragment: nothing declares '" + llvm::join(Sorted.MissingNames, "', '") + "'");
  }
  Result.MissingNames = Sorted.MissingNames;
  return Result;
}

Verdict explainBuild(const Example &Subject, const Built &Result) {
  const Unit &Code = *Result.Subject;
  if (Code.OnError.Rejection)
    return explainRejection(Subject, Code, *Code.OnError.Rejection, Result.Errors);
  // GCC names the cause only after the errors that it leads to.
  if (auto Cause = llvm::find_if(Result.Errors, isAboutMarker); Cause != Result.Errors.end())
    return explainCompileError(Subject, *Cause, placeIn(Code, *Cause));
  if (!Result.Errors.empty() && Subject.IsPlain)
    return explainPlainBlock(Subject, Code, Result.Errors);
  if (!Result.Errors.empty())
    return explainCompileError(Subject, Result.Errors.front(),
                               placeIn(Code, Result.Errors.front()));
  return Result.Unlinked ? explainLink(Subject, *Result.Unlinked) : Verdict();
}

} // namespace docproof

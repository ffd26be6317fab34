#include "lib/build/Fragments.h"

#include "lib/build/Blame.h"
#include "lib/build/Foretold.h"
#include "lib/generate/Chunks.h"
#include "lib/generate/StandardHeaders.h"
#include "lib/support/Host.h"
#include "lib/syntax/Unended.h"

#include <ranges>
#include <re2/re2.h>
#include <set>

namespace docproof {
namespace {

/// Empty unless \p Message says that a name without a qualifier is not declared.
std::string unqualifiedName(const std::string &Message) {
  static const RE2 Undeclared(
      R"(^(?:use of undeclared identifier|unknown type name|no template named|call to undeclared (?:library )?function|)"
      R"(implicit declaration of function|there are no arguments to|use of undeclared template|explicit specialization of undeclared template \w+|unknown template name) '(\w+)'(?:$|[;, ][^i]|; ISO))"
      R"(|^'(\w+)' (?:was not declared in this scope|does not name a type|has not been declared|undeclared|is not a (?:class )?template$|does not name a template but))",
      RE2::Latin1);
  std::string After, Before;
  RE2::PartialMatch(Message, Undeclared, &After, &Before);
  return After + Before;
}

class ErrorSorter {
public:
  ErrorSorter(const Example &Subject, const Unit &Code)
      : Subject(Subject), Code(Code), Text(chunksOf(Subject)) {
    for (const Chunk &Part : Text)
      for (auto [Index, Word] : llvm::enumerate(Part.All)) {
        Location Where = Part.locate(Word.Text.begin());
        Written.emplace(std::pair(Part.File, Where.Line), Tokens(Part.All).drop_front(Index));
        if (Word.isWord() && Index > 0 && Part.All[Index - 1].isAny({"::", ".", "->"})) {
          Qualified.emplace(Part.File, Where.Line, Where.Column);
          QualifiedWords.insert(Word.Text.data());
        } else if (Word.isWord() && !isKeyword(Word.Text)) {
          Words.insert(Word.Text);
        }
        if (Word.isWord() && Index > 0)
          BeforeWord.insert(Part.All[Index - 1].Text);
        if (Index > 0 && Index + 1 < Part.All.size() && Word.isWord() && !isKeyword(Word.Text) &&
            Part.All[Index - 1].isAny({":", ",", "public", "protected", "private", "virtual"}))
          // Clang points at a base that it does not know, and GCC at the token after it.
          for (const Location &At : {Where, Part.locate(Part.All[Index + 1].Text.begin())})
            Bases[{Part.File, At.Line, At.Column}] = Tokens(Part.All).drop_front(Index);
      }
  }

  SortedErrors sort(CompileErrors Errors) {
    if (llvm::any_of(Errors,
                     [&](const CompileError &Problem) { return !missingIn(Problem).empty(); }))
      llvm::append_range(Errors, findUnknownCallees());
    bool HasHole = false;
    for (const CompileError &Problem : Errors)
      if (std::string Name = missingIn(Problem); Name == HoleName)
        HasHole = true;
      else if (!Name.empty())
        Missing.insert(Name);
    findUnreadableStatements();
    findAffectedLines();
    findHeirs(Errors);
    std::set<StringRef> Declared = findDeclaredWithMissingType();
    std::optional<CompileError> Foretold;
    for (const CompileError &Problem : Errors) {
      std::string Name = missingIn(Problem);
      std::string Hint =
          Name.empty() || Name == HoleName || Declared.contains(Name) ? "" : findObjection(Name);
      // A program leaves nothing to the reader but its holes.
      bool IsExcused = Name.empty() ? followsFromMissing(Problem)
                                    : Name == HoleName || (Hint.empty() && !Subject.IsProgram);
      if (!IsExcused && Name.empty() &&
          isForetold(Subject, placeIn(Code, Problem).value_or(Location()), Problem.Message))
        Foretold = Foretold.value_or(Problem);
      else if (!Result.Fault && !IsExcused)
        std::tie(Result.Fault, Result.Hint) = std::tie(Problem, Hint);
      if (!Result.FirstMissing && !Name.empty() && Name != HoleName)
        Result.FirstMissing = Problem;
    }
    if (!Result.Fault && HasHole)
      Result.Fault = findUnendedStatement();
    if (!Result.Fault && !Result.FirstMissing)
      Result.Fault = Foretold;
    if (!Result.Fault && (Errors.size() >= MostErrorsKept || (Missing.empty() && !HasHole)))
      Result.Fault = Errors.front();
    llvm::copy_if(Missing, std::back_inserter(Result.MissingNames),
                  [&](StringRef Name) { return !Declared.contains(Name); });
    return Result;
  }

private:
  /// Clang says nothing of a function that is unknown if one of its arguments is too.
  CompileErrors findUnknownCallees() const {
    std::map<StringRef, Location> Called;
    std::set<StringRef> Others;
    for (const Chunk &Part : Text)
      for (auto [I, Word] : llvm::enumerate(Part.All)) {
        Token Before = I > 0 ? Part.All[I - 1] : Token();
        size_t After =
            I + 1 < Part.All.size() && Part.All[I + 1].is("(") ? skipBrackets(Part.All, I + 1) : 0;
        if (Word.isDirective())
          Others.insert(DirectiveParts(Word.Text).macro());
        else if (After && isUnqualifiedCall(Before, Part.All[I + 1], false) &&
                 !Before.isAny({"*", "&", ">", "~", ":"}) &&
                 !(After < Part.All.size() && Part.All[After].is("{")))
          Called.emplace(Word.Text, Part.locate(Word.Text.begin()));
        else if (!Before.isAny({".", "->", "::"}) ||
                 (I + 1 < Part.All.size() && Part.All[I + 1].is(";")))
          Others.insert(Word.Text);
      }
    CompileErrors Unknown;
    for (const auto &[Name, Where] : Called)
      if (Words.contains(Name) && !Others.contains(Name) && !Code.Base->Library->contains(Name) &&
          !isStandardName(Name) && !isInCLibrary(Name) && !isNameInStd(Name) &&
          !startsWithOneOf(Name, {"_", "assert", "DOCPROOF_"}))
        Unknown.push_back({Where, ("use of undeclared identifier '" + Name + "'").str()});
    return Unknown;
  }

  /// To a compiler, `TEST(a, b) { ... }` without its macro is a function that lacks a return type.
  StringRef unknownMacroIn(const CompileError &Error) const {
    if (!startsWithOneOf(Error.Message,
                         {"a type specifier is required", "type specifier missing",
                          "expected constructor, destructor", "ISO C++ forbids declaration"}))
      return {};
    std::vector<Tokens> Row = codeOn(Error.Where);
    Tokens Call = Row.empty() ? Tokens() : Row.front();
    bool IsMacro = Call.size() > 1 && Call[0].isWord() && Call[1].is("(") &&
                   Call[0].Text.size() > 1 && Call[0].Text.upper() == Call[0].Text &&
                   !Code.Base->Library->contains(Call[0].Text);
    return IsMacro ? Call[0].Text : "";
  }

  /// After a hole, a compiler may skip to the next `;` without a word.
  std::optional<CompileError> findUnendedStatement() const {
    for (const Chunk &Part : Text)
      if (std::optional<Token> Last = findUnendedStatementWith(HoleName, Part.All))
        return CompileError{Part.locate(Last->Text.begin()), "expected ';' after this statement"};
    return std::nullopt;
  }

  /// The code from the base class on that \p Error is about, if any. The message does not name it.
  Tokens unknownBaseIn(const CompileError &Error) const {
    auto Found = Bases.find({Error.Where.File, Error.Where.Line, Error.Where.Column});
    return Found != Bases.end() &&
                   startsWithOneOf(Error.Message, {"expected class name", "expected class-name",
                                                   "expected template-name"})
               ? Found->second
               : Tokens();
  }

  void findHeirs(const CompileErrors &Errors) {
    for (const CompileError &Problem : Errors) {
      Tokens Rest = unknownBaseIn(Problem);
      Rest = Rest.drop_front(!Rest.empty());
      size_t Body = Rest.take_until([](const Token &Next) { return Next.is("{"); }).size();
      if (Body < Rest.size())
        Heirs.push_back({Problem.Where.File, Problem.Where.Line,
                         Problem.Where.Line +
                             static_cast<unsigned>(
                                 spelling(Rest.take_front(skipBrackets(Rest, Body))).count('\n'))});
    }
  }

  /// GCC drops such a declaration, and then misses the variable too.
  std::set<StringRef> findDeclaredWithMissingType() const {
    std::set<StringRef> Declared;
    for (const Chunk &Part : Text)
      for (auto [I, Word] : llvm::enumerate(Part.All)) {
        if (!Missing.contains(Word.Text) ||
            (I > 0 && !Part.All[I - 1].isDirective() &&
             !Part.All[I - 1].isAny({";", "{", "}", "const", "static"})))
          continue;
        Tokens Rest = Tokens(Part.All).drop_front(I + 1).drop_while(
            [](const Token &Next) { return Next.isAny({"*", "&"}); });
        if (Rest.size() > 1 && Rest[0].isWord() && Rest[0].Text != Word.Text &&
            Rest[1].isAny({";", "=", "(", "{", "["}))
          Declared.insert(Rest[0].Text);
      }
    return Declared;
  }

  std::string missingIn(const CompileError &Error) const {
    if (Tokens Base = unknownBaseIn(Error); !Base.empty())
      return Base[0].Text.str();
    // The body of a member function leaves its class to the reader.
    if (startsWithOneOf(Error.Message, {"invalid use of 'this'", "non-member function"}) &&
        isWrittenIn(Code, Error.Where))
      return "this";
    if (StringRef Macro = unknownMacroIn(Error); !Macro.empty())
      return Macro.str();
    std::string Name = unqualifiedName(Error.Message);
    // A name that only a macro of the library spells is the library's business.
    return Words.contains(Name) && placeIn(Code, Error) &&
                   !Qualified.contains({Error.Where.File, Error.Where.Line, Error.Where.Column})
               ? Name
               : "";
  }

  /// After a missing name that may be a type, a compiler cannot read the rest of the statement. GCC
  /// reports only the first use in a scope, so all are looked for.
  void findUnreadableStatements() {
    for (const auto &[Place, Rest] : Written) {
      bool MayBeType = Missing.contains(Rest[0].Text) && Rest.size() > 1 &&
                       !QualifiedWords.contains(Rest[0].Text.data()) &&
                       (Rest[1].isWord() || llvm::isUpper(Rest[0].Text.front()) ||
                        Rest[1].isAny({"<", ">", ">>", "::", "{", "*", "&", "&&", "..."}));
      if (!MayBeType)
        continue;
      constexpr size_t LongestHead = 60;
      Tokens Head =
          Rest.take_front(LongestHead).take_until([](const Token &Next) { return Next.is(";"); });
      for (auto [Before, Word] : llvm::zip(Head, Head.drop_front(!Head.empty())))
        if (Word.isWord() && Before.isAny({Rest[0].Text, ">", ">>"}))
          Untyped.insert(Word.Text);
      const auto &[File, First] = Place;
      Unreadable.push_back(
          {File.str(), First, First + static_cast<unsigned>(spelling(Head).count('\n'))});
    }
  }

  /// The code from each token of a line on.
  std::vector<Tokens> codeOn(const Location &Where) const {
    auto [First, Last] = Written.equal_range({Where.File, Where.Line});
    return {std::from_range, std::views::values(std::ranges::subrange(First, Last))};
  }

  /// The lines that use a missing name, or a name from such a line, and so on.
  void findAffectedLines() {
    std::set<StringRef> Affecting(Missing.begin(), Missing.end());
    for (const auto &[Place, Rest] : Written)
      if (Affecting.contains(Rest[0].Text) && Affected.insert(Place).second)
        for (Tokens Other : codeOn({Place.first.str(), Place.second}))
          if (Words.contains(Other[0].Text) && !Other[0].is("std") &&
              !(Other.size() > 1 && Other[1].is("::")))
            Affecting.insert(Other[0].Text);
  }

  /// Whether \p Error is only the compiler's confusion over a missing name or a hole. A block with
  /// holes alone can pass, so for those nothing is excused on a guess.
  bool followsFromMissing(const CompileError &Error) const {
    // GCC's words for what it has rejected already.
    static const RE2 Rejected("<(expression|type|declaration) error>");
    // Both compilers go on with `int` for a type that they do not know.
    static const RE2 MadeUp(
        R"(template argument \d+ is invalid|type 'int'|'int' invalid|invalid template-id|)"
        R"(invalid types 'int\[|^scalar object .* requires one element|)"
        R"(in something not a structure|declared void$|^template-id .* does not match)");
    static const RE2 Garbled(
        R"(^expected|^extraneous|is not a class|unable to deduce|cannot deduce|requires an initializer|)"
        R"(cannot be a template|variable type|in declaration$|non-template|does not refer to a value|a type specifier is required|)"
        R"(only virtual member functions|marked 'override'|parse error|is not captured|no matching function|is not allowed here|)"
        R"(in the global namespace|initializer list cannot be used|declarator cannot be qualified|)"
        R"(redefinition|incomplete type|invalid type|no declaration matches|must be a class template|cannot be deduced)");
    std::optional<Location> Own = placeIn(Code, Error);
    if (!Own)
      return false;
    bool IsUnreadable =
        llvm::any_of(Unreadable, [&](const LineRange &Range) { return Range.contains(*Own); });
    bool MayBeMadeUp =
        IsUnreadable || (!Unreadable.empty() && Affected.contains({Own->File, Own->Line}));
    static const RE2 PassesInt(R"(^no match.*\bint&)");
    bool UsesUntyped =
        llvm::any_of(codeOn(*Own), [&](Tokens Rest) { return Untyped.contains(Rest[0].Text); });
    static const RE2 NeedsBase(
        "marked '(override|final)'|member initializer '|does not have any field named");
    bool IsInHeir =
        llvm::any_of(Heirs, [&](const LineRange &Range) { return Range.contains(*Own); });
    return RE2::PartialMatch(Error.Message, Rejected) ||
           (IsInHeir && RE2::PartialMatch(Error.Message, NeedsBase)) ||
           (UsesUntyped && RE2::PartialMatch(Error.Message, PassesInt)) ||
           (MayBeMadeUp && RE2::PartialMatch(Error.Message, MadeUp)) ||
           (IsUnreadable && RE2::PartialMatch(Error.Message, Garbled));
  }

  /// Why \p Name is unlikely to be the reader's.
  std::string findObjection(StringRef Name) const {
    // As in `aut x = 1;`.
    for (StringRef Keyword :
         {"auto", "bool", "char", "class", "const", "constexpr", "double", "float", "return",
          "static", "struct", "typedef", "typename", "unsigned", "using", "void"})
      if (BeforeWord.contains(Name) && Name.front() == Keyword.front() &&
          llvm::all_of(Name, llvm::isLower) &&
          (Name.edit_distance(Keyword, true, 1) == 1 || std::ranges::is_permutation(Name, Keyword)))
        return ("did you mean '" + Keyword + "'?").str();
    for (StringRef Other : Words)
      if (!Missing.contains(Other) && isNearMiss(Name, Other))
        return ("did you mean '" + Other + "'?").str();
    if (StringRef Near = Code.Base->Library->findNearMiss(Name); !Near.empty())
      return ("did you mean '" + Near + "'?").str();
    if (Code.Base->Library->hasPrefixOf(Name))
      return "this is named like the library's own, but the headers that the example sees lack it";
    return {};
  }

  const Example &Subject;
  const Unit &Code;
  Chunks Text;
  /// By file and line: the code from each of its tokens on.
  std::multimap<std::pair<StringRef, unsigned>, Tokens> Written;
  std::set<std::tuple<StringRef, unsigned, unsigned>> Qualified;
  /// The same, by where their text starts.
  std::set<const char *> QualifiedWords;
  /// Those that have no qualifier.
  std::set<StringRef> Words;
  /// Those that another word follows, as a name does its type.
  std::set<StringRef> BeforeWord;
  /// By the place of an error: the code from each word on that may be a base class.
  std::map<std::tuple<StringRef, unsigned, unsigned>, Tokens> Bases;
  std::set<std::string, std::less<>> Missing;
  /// The classes that have a missing base.
  std::vector<LineRange> Heirs;
  /// The statements that go on after a missing name which may be a type.
  std::vector<LineRange> Unreadable;
  /// The variables that those statements declare, which GCC takes for `int`.
  std::set<StringRef> Untyped;
  /// By file and line.
  std::set<std::pair<StringRef, unsigned>> Affected;
  SortedErrors Result;
};

} // namespace

SortedErrors sortErrors(const Example &Subject, const Unit &Code, const CompileErrors &Errors) {
  return ErrorSorter(Subject, Code).sort(Errors);
}

} // namespace docproof

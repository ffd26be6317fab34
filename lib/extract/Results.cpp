#include "lib/extract/Results.h"

#include "lib/extract/Statements.h"

#include <set>

namespace docproof {

/// As against prose, in which one word follows another.
static bool isExpression(StringRef Text) {
  std::string Copy = Text.str();
  std::vector<Token> Code = lex(Copy);
  auto IsOperand = [](const Token &Next) {
    return Next.Kind == TokenKind::Literal || (Next.isWord() && !isKeyword(Next.Text));
  };
  for (size_t I = 1; I < Code.size(); ++I)
    if ((IsOperand(Code[I - 1]) || Code[I - 1].isAny({")", "]"})) && IsOperand(Code[I]))
      return false;
  return !Code.empty() && !findUnbalanced(Code) && !isUnfinished(Code) &&
         !Code.front().isDirective() && !mentions(Code, ";") && !mentions(Code, "...") &&
         (!mentions(Code, ":") || mentions(Code, "?")) &&
         (!isBinaryOperator(Code.front()) || Code.front().isAny({"*", "&", "-"}));
}

/// The parts of \p Code between the \p Signs that are in no brackets.
static std::vector<Tokens> splitAt(Tokens Code, std::initializer_list<StringRef> Signs) {
  std::vector<Tokens> Parts;
  for (size_t Begin = 0, I = 0; Begin < Code.size(); Begin = ++I) {
    while (I < Code.size() && !Code[I].isAny(Signs))
      I = Code[I].is("<") ? skipAngles(Code, I).value_or(I + 1) : skipBrackets(Code, I);
    Parts.push_back(Code.slice(Begin, I - Begin));
  }
  return Parts;
}

static bool hasOperator(Tokens Code, std::initializer_list<StringRef> Signs) {
  return splitAt(Code, Signs).size() > 1;
}

static bool isText(Tokens Operand) {
  return Operand.size() == 1 && Operand[0].Text.starts_with("\"");
}

/// Empty unless \p Part is a comparison that can be checked as it is meant.
static std::string assertionOf(Tokens Part) {
  auto Assert = [](const Twine &Condition) {
    return (" DOCPROOF_ASSERT(" + Condition + ");").str();
  };
  if (!isExpression(spelling(Part)))
    return {};
  std::vector<Tokens> Operands = splitAt(Part, {"=="});
  // Here a literal might be compared by its address.
  if (Operands.size() < 2 || hasOperator(Part, {"||", "or", "?", "!=", "&&", "and"}))
    return hasOperator(Part, {"==", "!=", "<", "<=", ">", ">="}) &&
                   llvm::none_of(splitAt(Part, {"==", "!=", "<", "<=", ">", ">=", "||", "or", "&&",
                                                "and", "?"}),
                                 isText)
               ? Assert(spelling(Part))
               : "";
  // `a == b == 5` is meant as in mathematics.
  std::string Assertions;
  for (auto [Left, Right] : llvm::zip(Operands, llvm::drop_begin(Operands)))
    Assertions += isText(Left) || isText(Right)
                      ? (" DOCPROOF_ASSERT_TEXT(" + spelling(isText(Right) ? Right : Left) + ", " +
                         spelling(isText(Right) ? Left : Right) + ");")
                            .str()
                      : Assert(spelling(Left) + " == " + spelling(Right));
  return Assertions;
}

/// \p Code without a full stop or a remark in parentheses at its end.
static Tokens withoutRemark(Tokens Code) {
  Code = Code.drop_back(!Code.empty() && Code.back().is("."));
  for (size_t I = 0; I < Code.size(); I = skipBrackets(Code, I))
    if (I > 0 && Code[I].is("(") && skipBrackets(Code, I) == Code.size() &&
        (Code[I - 1].Kind == TokenKind::Literal || Code[I - 1].isAny({"true", "false", "nullptr"})))
      return Code.take_front(I);
  return Code;
}

/// Empty unless \p Comment is a list of comparisons, one of them with `==`.
static std::string assertionsOf(const std::string &Comment) {
  std::vector<Token> Code = lex(Comment);
  if (!hasOperator(Code, {"=="}))
    return {};
  std::string Assertions = CommentAssertion.str();
  for (Tokens Clause : splitAt(withoutRemark(Code), {",", ";"})) {
    std::vector<Tokens> Parts = splitAt(Clause, {"&&", "and"});
    if (Parts.empty() || hasOperator(Clause, {"||", "or", "?"}) ||
        llvm::any_of(Parts, [](Tokens Part) { return assertionOf(Part).empty(); }))
      Parts = {Clause};
    for (Tokens Part : Parts) {
      std::string Assertion = assertionOf(Part);
      if (Assertion.empty())
        return {};
      Assertions += Assertion;
    }
  }
  return Assertions;
}

/// Whether the statement that ends at \p Place is a branch or a loop's body, and has no braces. A
/// comment beside it may speak of that statement or of the whole.
static bool endsBareBody(Tokens Code, const char *Place) {
  Code = Code.take_while([&](const Token &Next) { return Next.Text.begin() < Place; });
  if (Code.empty() || !Code.back().is(";") ||
      StringRef(Code.back().Text.end(), Place - Code.back().Text.end()).contains('\n'))
    return false;
  int Depth = 0;
  for (size_t I = Code.size() - 1; I-- > 0;) {
    if (Depth == 0 && (Code[I].isAny({";", "{"}) ||
                       (Code[I].is("}") && Code[I + 1].isWord() && !Code[I + 1].is("else"))))
      break;
    Depth += Code[I].closes() - Code[I].opens();
    // After a loop on one line, it speaks of the loop.
    if (Depth == 0 &&
        (Code[I].isAny({"if", "else"}) ||
         (Code[I].isAny({"for", "while"}) && spelling(Code.drop_front(I)).contains('\n'))))
      return true;
  }
  return false;
}

StringRef wordsOfComment(StringRef Comment) {
  if (Comment.starts_with("/*"))
    Comment.consume_back("*/");
  Comment = Comment.substr(2);
  if (startsWithOneOf(Comment, {"/", "*", "!"}))
    Comment = Comment.drop_front(Comment.substr(1).starts_with("<") ? 2 : 1);
  return Comment;
}

StringRef takeMarker(StringRef &Comment, ArrayRef<std::string> Markers) {
  StringRef Longest;
  for (StringRef Marker : Markers)
    if (Marker.size() > Longest.size() && Comment.starts_with_insensitive(Marker) &&
        !(isIdentifierCharacter(Marker.back()) && Comment.size() > Marker.size() &&
          isIdentifierCharacter(Comment[Marker.size()])))
      Longest = Marker;
  Comment = Comment.drop_front(Longest.size());
  if (!Longest.empty() && isIdentifierCharacter(Longest.back()))
    Comment.consume_front(":");
  return Longest;
}

Lines withResultsAsCode(Lines Code, ArrayRef<std::string> Markers, bool IsProgram) {
  if (Markers.empty())
    return Code;
  std::string Text = textOf(Code);
  LineTable Table(Text);
  std::vector<Token> Bare = lex(Text);
  InnerStatements Inner(Bare);
  for (const Token &Next : lexWithComments(Text)) {
    StringRef Words = wordsOfComment(Next.Text);
    size_t Index = Table.lineOf(Next.Text.begin()) - 1;
    // Code after the comment would lose its column.
    if (!Next.isComment() || Next.Text.contains('\n') || Index >= Code.size() ||
        !Table.line(Index + 1).rtrim().ends_with(Next.Text.rtrim()) ||
        !Inner.isBetweenStatements(Next.Text.begin(), !IsProgram))
      continue;
    if (StringRef Rest = Words.ltrim(); !takeMarker(Rest, Markers).empty())
      continue;
    std::string &Row = Code[Index].Text;
    size_t At = Table.columnOf(Next.Text.begin()) - 1;
    auto Marker = llvm::find_if(Markers, [&](const std::string &Sign) {
      size_t Split = Words.find(" " + Sign + " ");
      return Sign != "==" && !isIdentifierCharacter(Sign.back()) && Split != StringRef::npos &&
             isExpression(Words.take_front(Split));
    });
    std::string Assertions = llvm::is_contained(Markers, "==") ? assertionsOf(Words.str()) : "";
    if ((Marker == Markers.end() && Assertions.empty()) || endsBareBody(Bare, Next.Text.begin()))
      continue;
    if (Marker == Markers.end()) {
      Row.replace(At, Next.Text.size(), Assertions);
    } else if (Next.Text.starts_with("//")) {
      size_t Opener = Words.begin() - Next.Text.begin();
      Row.replace(At + Opener + Words.find(" " + *Marker + " "), Marker->size() + 2,
                  ("//" + OwnMarker + std::string(Marker->size() - 1, ' ')).str());
      Row.replace(At, Opener, Opener, ' ');
    }
  }
  return Code;
}

static bool seemsToStateResult(StringRef Words, ArrayRef<std::string> Markers) {
  if (StringRef Rest = Words; !takeMarker(Rest, Markers).empty())
    return Rest.starts_with(" ") && llvm::any_of(Rest, llvm::isAlnum);
  return llvm::any_of(Markers, [&](const std::string &Sign) {
    auto [Left, Right] = Words.split(Sign);
    // `p->size` is no claim.
    return !isIdentifierCharacter(Sign.back()) && !Right.empty() && isExpression(Left) &&
           (Sign == "==" || Right[0] == ' ' || llvm::isDigit(Right[0]) || Right[0] == '"');
  });
}

Lines findUnreadClaims(ArrayRef<Step> Steps, ArrayRef<std::string> Markers) {
  std::set<unsigned> Read;
  for (const Step &Part : Steps)
    for (const Line &Stated : Part.Output)
      Read.insert(Stated.Number);
  Lines Unread;
  for (const Step &Part : Steps) {
    std::string Text = textOf(Part.Code);
    LineTable Table(Text);
    for (const Token &Next : lexWithComments(Text)) {
      size_t Index = Table.lineOf(Next.Text.begin()) - 1;
      if (!Next.isComment() || Index >= Part.Code.size() || Read.contains(Part.Code[Index].Number))
        continue;
      StringRef Words = wordsOfComment(Next.Text).trim();
      // Only a plain block's comments state output.
      bool IsInTranscript = Part.OpensScope;
      if (seemsToStateResult(Words, Markers) ||
          (IsInTranscript && Words.starts_with_insensitive("output:")))
        Unread.push_back(Part.Code[Index].from(Table.columnOf(Next.Text.begin()) - 1));
    }
  }
  return Unread;
}

} // namespace docproof

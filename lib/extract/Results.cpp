#include "lib/extract/Results.h"

#include "lib/extract/Block.h"
#include "lib/extract/Statements.h"

namespace docproof {

bool isExpression(StringRef Text) {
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

/// The index after the token at \p I, or after the brackets or template arguments that it opens.
static size_t skipGroup(Tokens Code, size_t I) {
  size_t End =
      Code[I].is("<") && I > 0 && Code[I - 1].isWord() ? skipAngles(Code, I).value_or(0) : 0;
  // In `a < b && c > d` they are comparisons.
  bool IsTemplate = End > 0 && (End == Code.size() || Code[End].Kind == TokenKind::Punctuation);
  return IsTemplate ? End : skipBrackets(Code, I);
}

/// The parts of \p Code between the \p Signs that are in no brackets.
static std::vector<Tokens> splitAt(Tokens Code, std::initializer_list<StringRef> Signs) {
  std::vector<Tokens> Parts;
  for (size_t Begin = 0, I = 0; Begin < Code.size(); Begin = ++I) {
    while (I < Code.size() && !Code[I].isAny(Signs))
      I = skipGroup(Code, I);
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

static std::vector<Tokens> comparedIn(Tokens Code) {
  return splitAt(Code, {"==", "!=", "not_eq", "<", "<=", ">", ">="});
}

static bool isConstant(Tokens Operand) {
  Operand = Operand.drop_front(Operand.size() == 2 && Operand[0].is("-"));
  return Operand.size() == 1 && (Operand[0].Kind == TokenKind::Literal ||
                                 Operand[0].isAny({"true", "false", "nullptr", "NULL"}));
}

static bool hasBitOperator(Tokens Operand) {
  return hasOperator(Operand, {"|", "&", "^", "bitor", "bitand", "xor"});
}

namespace {

/// Writes a comment's comparisons as a reader takes them, which is not always as the compiler would:
/// `a | b == 7` compares `a | b`, and `0 <= n < 10` is two comparisons.
class ComparisonWriter {
public:
  explicit ComparisonWriter(Tokens Block) : Block(Block) {}

  /// Empty unless \p Clause is a comparison with one clear meaning.
  std::string assertionsOf(Tokens Clause) {
    if (!isExpression(spelling(Clause)))
      return {};
    std::vector<Tokens> Parts = splitAt(Clause, {"&&", "and"});
    if (hasOperator(Clause, {"||", "or"}))
      Parts = {Clause};
    IsClear = llvm::any_of(Parts, [](Tokens Part) { return comparedIn(Part).size() > 1; });
    // `a and b == 0` may speak of both.
    IsClear &= !hasOperator(Clause, {"and"}) ||
               llvm::all_of(Parts, [](Tokens Part) { return comparedIn(Part).size() > 1; });
    std::string Assertions;
    for (Tokens Part : Parts) {
      if (hasOperator(Part, {"||", "or"}) || comparedIn(Part).size() < 2) {
        Assertions += " DOCPROOF_ASSERT(" + condition(Part) + ");";
        continue;
      }
      for (auto [Left, Right] : linksOf(Part))
        Assertions += (isText(Left) || isText(Right)) && Left.end()->is("==")
                          ? " DOCPROOF_ASSERT_TEXT(" +
                                spelling(isText(Right) ? Right : Left).str() + ", " +
                                operand(isText(Right) ? Left : Right) + ");"
                          : " DOCPROOF_ASSERT(" + comparison(Left, Right) + ");";
    }
    return IsClear ? Assertions : "";
  }

private:
  /// Each two neighbours in a chain such as `a == b == 5`. Their sign follows the first.
  std::vector<std::pair<Tokens, Tokens>> linksOf(Tokens Chain) {
    std::vector<Tokens> Operands = comparedIn(Chain);
    std::vector<std::pair<Tokens, Tokens>> Links;
    for (size_t I = 1; I < Operands.size(); ++I) {
      Tokens Left = Operands[I - 1];
      Tokens Right = Operands[I];
      // `0 == success` is a legend.
      IsClear &= !(isConstant(Left) && Right.size() == 1 && Right[0].isWord() &&
                   !isConstant(Right) && !mentions(Block, Right[0].Text));
      // Neither `a < b == c` nor `a == 1 | b == 2` need be a chain.
      char Direction = Left.end()->Text[0];
      IsClear &= I == 1 || (Direction == Operands[0].end()->Text[0] &&
                            StringRef("=<>").contains(Direction) && !hasBitOperator(Left));
      Links.emplace_back(Left, Right);
    }
    return Links;
  }

  std::string comparison(Tokens Left, Tokens Right) {
    // A literal would be compared by its address.
    IsClear &= !isText(Left) && !isText(Right);
    return operand(Left) + " " + Left.end()->Text.str() + " " + operand(Right);
  }

  std::string condition(Tokens Code) {
    Strings Choices;
    for (Tokens Choice : splitAt(Code, {"||", "or"})) {
      // `a || b == 0` may speak of `a || b`.
      IsClear &= Choice.size() == Code.size() || comparedIn(Code).size() < 2 ||
                 comparedIn(Choice).size() > 1 || (!Choice.empty() && Choice[0].is("("));
      Strings All;
      for (Tokens Part : splitAt(Choice, {"&&", "and"})) {
        if (comparedIn(Part).size() < 2)
          All.push_back(operand(Part));
        for (auto [Left, Right] : linksOf(Part))
          All.push_back(comparison(Left, Right));
      }
      Choices.push_back(llvm::join(All, " && "));
    }
    return llvm::join(Choices, " || ");
  }

  std::string operand(Tokens Code) {
    // `{1, 2}`, `[1, 2]` and `(1, 2)` show a value, and are no code for it.
    if (Code.empty() || Code[0].isAny({"{", "["}) ||
        hasOperator(
            Code, {",", "?", "=", "+=", "-=", "*=", "/=", "%=", "|=", "&=", "^=", "<<=", ">>="})) {
      IsClear = false;
      return {};
    }
    std::string Text;
    const char *Copied = Code.front().Text.begin();
    for (size_t I = 0, End = 0; I < Code.size(); I = End) {
      End = skipGroup(Code, I);
      // What a call's parentheses hold is ordinary code.
      if (!Code[I].is("(") || End - I < 3 ||
          (I > 0 && (Code[I - 1].closes() || Code[I - 1].isAny({">", ">>"}) ||
                     (Code[I - 1].isWord() && !Code[I - 1].is("not")))))
        continue;
      Tokens Inside = Code.slice(I + 1, End - I - 2);
      if (hasOperator(Inside, {"?"}) ||
          (comparedIn(Inside).size() < 2 && !hasOperator(Inside, {","})))
        continue;
      Text.append(Copied, Code[I].Text.end()).append(condition(Inside));
      Copied = Code[End - 1].Text.begin();
    }
    Text.append(Copied, Code.back().Text.end());
    return hasBitOperator(Code) ? "(" + Text + ")" : Text;
  }

  Tokens Block;
  bool IsClear = true;
};

} // namespace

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
static std::string assertionsOf(const std::string &Comment, Tokens Block) {
  std::vector<Token> Code = lex(Comment);
  if (!hasOperator(Code, {"=="}))
    return {};
  std::string Assertions = CommentAssertion.str();
  for (Tokens Clause : splitAt(withoutRemark(Code), {",", ";"})) {
    std::string Own = Clause.empty() ? "" : ComparisonWriter(Block).assertionsOf(Clause);
    if (Own.empty())
      return {};
    Assertions += Own;
  }
  return Assertions;
}

/// Whether \p Words are `EXPR -> VALUE`, as against several of those or a legend: `0 -> success`.
static bool statesOneValue(StringRef Words, const std::string &Sign) {
  size_t Split = Words.find(" " + Sign + " ");
  if (Split == StringRef::npos || !isExpression(Words.take_front(Split)))
    return false;
  std::string Subject = Words.take_front(Split).str();
  std::string Value = Words.drop_front(Split + Sign.size() + 2).str();
  std::vector<Token> Left = lex(Subject);
  std::vector<Token> Right = lex(Value);
  if (hasOperator(Left, {","}) ||
      (isConstant(Left) && !Right.empty() && Right[0].isWord() && !isConstant(Right[0])))
    return false;
  std::vector<Tokens> Clauses = splitAt(Right, {",", ";", "and"});
  return Clauses.empty() || llvm::none_of(llvm::drop_begin(Clauses), [&](Tokens Clause) {
           return !Clause.empty() &&
                  (hasOperator(Clause, {"=="}) || (!Clause[0].opens() && !isText(Clause) &&
                                                   spelling(Clause).contains(" " + Sign + " ")));
         });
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
  // Neither `printsize` nor a banner such as `=== Set-up ===` or `== Set-up ==` starts with one.
  auto EndsThere = [&](StringRef Marker) {
    StringRef Rest = Comment.substr(Marker.size()).rtrim();
    return isIdentifierCharacter(Marker.back())
               ? Rest.empty() || !isIdentifierCharacter(Rest.front())
               : !Rest.starts_with(Marker.take_back()) &&
                     !(Marker.front() == Marker.back() && Rest.ends_with((" " + Marker).str()));
  };
  StringRef Longest;
  for (StringRef Marker : Markers)
    if (Marker.size() > Longest.size() && Comment.starts_with_insensitive(Marker) &&
        EndsThere(Marker))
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
      return Sign != "==" && !isIdentifierCharacter(Sign.back()) && statesOneValue(Words, Sign);
    });
    std::string Assertions =
        llvm::is_contained(Markers, "==") ? assertionsOf(Words.str(), Bare) : "";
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

} // namespace docproof

#include "lib/extract/Results.h"

#include "lib/extract/Statements.h"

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

/// Empty unless each part between commas is a comparison.
static std::string assertionsOf(const std::string &Comment) {
  std::vector<Token> Code = lex(Comment);
  std::string Assertions;
  for (size_t Begin = 0, I = 0; Begin < Code.size(); Begin = ++I) {
    bool Compares = false;
    for (; I < Code.size() && !Code[I].isAny({",", ";"});
         I = Code[I].is("<") ? skipAngles(Code, I).value_or(I + 1) : skipBrackets(Code, I))
      Compares |= Code[I].is("==");
    StringRef Part = spelling(Tokens(Code).slice(Begin, I - Begin));
    if (!Compares || !isExpression(Part))
      return {};
    Assertions += (CommentAssertion + "(" + Part + "); ").str();
  }
  return Assertions;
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
    StringRef Words = Next.Text;
    size_t Index = Table.lineOf(Words.begin()) - 1;
    if (!Next.isComment() || !Words.consume_front("//") || Words.contains('\n') ||
        Index >= Code.size() || !Inner.isBetweenStatements(Words.begin(), !IsProgram))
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
    if (Marker != Markers.end()) {
      size_t Split = Words.find(" " + *Marker + " ");
      Row.replace(At + 2 + Split, Marker->size() + 2,
                  ("//" + OwnMarker + std::string(Marker->size() - 1, ' ')).str());
      Row.replace(At, 2, "  ");
    } else if (std::string Assertions =
                   llvm::is_contained(Markers, "==") ? assertionsOf(Words.str()) : "";
               !Assertions.empty()) {
      Row.replace(At, Next.Text.size(), Assertions);
    }
  }
  return Code;
}

} // namespace docproof

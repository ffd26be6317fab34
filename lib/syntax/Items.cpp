#include "lib/syntax/Items.h"

#include "lib/syntax/Declaration.h"

namespace docproof {
namespace {

constexpr unsigned MaxStatementDepth = 256;

bool isAt(Tokens Code, size_t I, StringRef Spelling) {
  return I < Code.size() && Code[I].is(Spelling);
}

bool isExpansion(Tokens Code, size_t I) {
  return isAt(Code, I, "template") && isAt(Code, I + 1, "for");
}

size_t skipPastSemicolon(Tokens Code, size_t I) {
  while (I < Code.size() && !Code[I].is(";"))
    I = Code[I].opens() ? skipBrackets(Code, I) : I + 1;
  return std::min(I + 1, Code.size());
}

/// The index just past the statement that starts at \p I.
size_t skipStatement(Tokens Code, size_t I, unsigned Depth = 0) {
  while (I < Code.size() && Depth < MaxStatementDepth) {
    const Token &First = Code[I];
    if (First.is("{"))
      return skipBrackets(Code, I);
    if (First.is("do"))
      return skipPastSemicolon(Code, skipStatement(Code, I + 1, Depth + 1));
    if (First.is("try") && isAt(Code, I + 1, "{"))
      return skipHandlers(Code, skipBrackets(Code, I + 1));
    if (!First.isAny({"if", "for", "while", "switch"}) && !isExpansion(Code, I))
      break;
    while (I < Code.size() && !Code[I].is("(") && !Code[I].is("{"))
      ++I;
    if (isAt(Code, I, "("))
      I = skipBrackets(Code, I);
    I = skipStatement(Code, I, Depth + 1);
    if (!First.is("if") || !isAt(Code, I, "else"))
      return I;
    ++I;
  }
  return skipPastSemicolon(Code, I);
}

bool startsStatement(Tokens Code) {
  return Code[0].isAny({"{", ";", "if", "for", "while", "switch", "do", "try", "return", "break",
                        "continue", "goto", "co_return", "static_assert", "_Static_assert", "asm",
                        "__asm__", "contract_assert"}) ||
         isExpansion(Code, 0);
}

bool isLabel(Tokens Code) {
  return Code[0].isWord() && !isKeyword(Code[0].Text) && isAt(Code, 1, ":");
}

Item readItem(Tokens Code) {
  if (Code[0].isDirective())
    return {.Kind = ItemKind::Directive, .Code = Code.take_front()};
  if (isLabel(Code))
    return {.Kind = ItemKind::Statement, .Code = Code.take_front(2)};
  if (startsStatement(Code)) {
    Tokens Own = Code.take_front(skipStatement(Code, 0));
    // A spare `;` after a statement's braces does no harm.
    return {.Kind = ItemKind::Statement, .Code = Own, .LacksSemicolon = !Own.back().is(";")};
  }
  Item Result = readDeclaration(Code);
  if (Result.Code.empty()) {
    Result.Code = Code.take_front(skipPastSemicolon(Code, 0));
    Result.LacksSemicolon = !Result.Code.back().is(";");
  }
  return Result;
}

} // namespace

bool Item::declaresFunction() const {
  if (Kind != ItemKind::Variable || Names.size() != 1 || Parameters.size() < 2)
    return false;
  Tokens Inside = Parameters.drop_front().drop_back();
  if (Inside.empty() || Inside[0].isAny({"const", "struct"}))
    return true;
  if (isBuiltinType(Inside[0].Text))
    return Inside.size() == 1 || !Inside[1].isAny({"(", "{"});
  // No expression has two names in a row, or ends in a declarator's operator.
  Tokens First = Inside.take_until([](const Token &T) { return T.isAny({"(", "{", "="}); });
  for (auto [Word, After] : llvm::zip(First, Parameters.drop_front(2)))
    if ((Word.isAny({"*", "&", "&&"}) && After.isAny({",", ")"})) ||
        (Word.isWord() && After.isWord() && !isKeyword(Word.Text) && !isKeyword(After.Text)))
      return true;
  return false;
}

Tokens Item::body() const {
  Tokens Braced = Code.drop_until([](const Token &T) { return T.is("{"); });
  return Braced.size() < 2 ? Tokens() : Braced.drop_front().drop_back();
}

std::vector<Item> splitItems(Tokens Code) {
  std::vector<Item> Items;
  while (!Code.empty()) {
    Item Next = readItem(Code);
    Code = Code.drop_front(Next.Code.size());
    if (!Next.Code.front().is(";"))
      Items.push_back(std::move(Next));
  }
  return Items;
}

bool isUnfinished(Tokens Code) {
  std::vector<Item> Items = splitItems(Code);
  if (Items.empty() || Code.back().isDirective())
    return false;
  const Item &Last = Items.back();
  // What is outside its brackets, and the brackets that open them.
  std::vector<Token> Outer;
  for (size_t I = 0; I < Last.Code.size(); I = skipBrackets(Last.Code, I))
    Outer.push_back(isSplice(Last.Code, I) ? Token{"splice", TokenKind::Word} : Last.Code[I]);
  auto Count = [&](StringRef Word) {
    return llvm::count_if(Outer, [&](const Token &T) { return T.is(Word); });
  };
  if (Outer.back().is(";"))
    return Count("do") > Count("while");
  if (Outer.back().is("(") && Outer.size() > 1 && Last.Kind == ItemKind::Statement)
    return Outer.end()[-2].is("while")
               ? Count("while") != Count("do")
               : Outer.end()[-2].isAny({"if", "constexpr", "for", "switch", "catch"});
  // A lambda without its body, or an attribute.
  bool IsHead = !Count("{") && (mentionsRun(Outer, {"=", "["}) ||
                                (Outer[0].is("[") && (Outer.size() == 1 || Outer[1].is("("))));
  // These may close template arguments, or end a label.
  bool MayEnd =
      Outer.back().isAny({">", ">>"}) ? Count("<") > 0 : Outer.back().is(":") && isLabel(Last.Code);
  return Count("do") > Count("while") || (Last.IsTemplate && Last.Names.empty()) || IsHead ||
         llvm::all_of(
             Outer, [](const Token &T) { return isBuiltinType(T.Text) || isSpecifier(T.Text); }) ||
         Outer.back().isAny({"else", "try", "::"}) || (isBinaryOperator(Outer.back()) && !MayEnd);
}

bool startsByPrinting(Tokens Code) {
  Code = Code.drop_front(!Code.empty() && Code.front().is("return"));
  return llvm::any_of(Code.take_front(3), [](const Token &Next) {
    return Next.isAny({"cout", "cerr", "clog", "printf", "puts"});
  });
}

bool isBinaryOperator(const Token &Next) {
  return Next.Kind == TokenKind::Punctuation
             ? !Next.opens() && !Next.closes() &&
                   !Next.isAny({";", "!", "~", "++", "--", "::", "...", "#", "##"})
             : Next.isAny(
                   {"and", "or", "xor", "bitand", "bitor", "not_eq", "and_eq", "or_eq", "xor_eq"});
}

const Token *findUnbalanced(Tokens Code) {
  std::vector<const Token *> Open;
  for (const Token &Next : Code) {
    if (Next.Kind == TokenKind::Unknown)
      return &Next;
    if (Next.opens()) {
      Open.push_back(&Next);
    } else if (Next.closes()) {
      if (Open.empty())
        return &Next;
      if (StringRef("([{").find(Open.back()->Text) != StringRef(")]}").find(Next.Text))
        return Open.back();
      Open.pop_back();
    }
  }
  return Open.empty() ? nullptr : Open.front();
}

llvm::raw_ostream &operator<<(llvm::raw_ostream &Out, const Item &Subject) {
  static constexpr std::array Kinds{"directive", "expression",      "statement", "variable",
                                    "alias",     "using-directive", "type",      "function",
                                    "namespace", "linkage"};
  Out << Kinds.at(std::to_underlying(Subject.Kind)) << (Subject.IsDoubtful ? "?" : "");
  for (StringRef Name : Subject.Names)
    Out << ' ' << Name;
  return Out;
}

} // namespace docproof

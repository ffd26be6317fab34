#include "lib/extract/Statements.h"

namespace docproof {

/// \p Code without the labels, and with \p AndControl the `if (...)` and the like, that lead it.
static Tokens withoutHeads(Tokens Code, bool AndControl) {
  while (!Code.empty()) {
    if (Code[0].isAny({"case", "default"}) && mentions(Code, ":"))
      Code = Code.drop_until([](const Token &Next) { return Next.is(":"); }).drop_front();
    else if (AndControl && Code[0].isAny({"else", "do", "try"}))
      Code = Code.drop_front();
    else if (AndControl && Code[0].isAny({"if", "for", "while", "catch"}) && mentions(Code, "(")) {
      Code = Code.drop_until([](const Token &Next) { return Next.is("("); });
      Code = Code.drop_front(skipBrackets(Code, 0));
    } else
      break;
  }
  return Code;
}

/// The last statement of \p Code, which may begin with the rest of an earlier one.
static std::optional<Item> lastStatement(Tokens Code) {
  std::vector<Item> Items;
  for (Tokens Rest = Code; !Rest.empty();) {
    Rest = withoutHeads(Rest, /*AndControl=*/Rest[0].isAny({"else", "catch"}));
    Items = splitItems(Rest);
    auto Part = llvm::find_if(Items, [](const Item &Piece) {
      return Piece.Code[0].isAny({"else", "catch", "case", "default"}) && Piece.Code.size() > 1;
    });
    if (Part == Items.end() || Part == Items.begin())
      break;
    Rest = Rest.drop_front(Part->Code.begin() - Rest.begin());
  }
  return Items.empty() ? std::nullopt : std::optional(Items.back());
}

/// The statement that \p Whole controls last.
static std::optional<Item> lastBranch(std::optional<Item> Whole) {
  while (Whole) {
    Tokens Inner = withoutHeads(Whole->Code, /*AndControl=*/true);
    if (Inner.size() == Whole->Code.size())
      break;
    Whole = lastStatement(Inner);
  }
  return Whole;
}

/// What follows the last `else` of \p Whole, if that starts a later line and has no braces.
static std::optional<Item> bareElseOf(const Item &Whole) {
  Tokens Code = Whole.Code;
  size_t Else = 0;
  for (size_t I = 0; I < Code.size(); I = Code[I].opens() ? skipBrackets(Code, I) : I + 1)
    Else = Code[I].is("else") ? I : Else;
  if (Code.back().is("}") || !spelling(Code.take_front(Else + 1)).contains('\n'))
    return std::nullopt;
  return lastStatement(Code.drop_front(Else));
}

/// As against the braces of a namespace, a class or a list.
bool InnerStatements::opensStatements(size_t Brace) const {
  if (!Code[Brace].is("{"))
    return false;
  size_t Start = Brace;
  while (Start > 0 && !Code[Start - 1].isAny({";", "{", "}", ")"}) &&
         !Code[Start - 1].isDirective())
    --Start;
  Tokens Head = Code.slice(Start, Brace - Start);
  bool FollowsParenthesis = Start > 0 && Code[Start - 1].is(")");
  bool IsInList = !Open.empty() && (Levels.size() == 1 || Open.back() != Levels.back().Opener);
  if (Head.empty())
    return FollowsParenthesis || !IsInList || Code[Start - 1].is("}");
  return Head.back().isAny({"else", "do", "try", ":", "]"}) ||
         (FollowsParenthesis &&
          Head[0].isAny({"const", "noexcept", "override", "final", "mutable", "->", "&"}));
}

void InnerStatements::advanceTo(const char *Place) {
  for (; Next < Code.size() && Code[Next].Text.begin() < Place; ++Next) {
    if (Code[Next].opens()) {
      if (opensStatements(Next))
        Levels.push_back({Next, Next + 1});
      Open.push_back(Next);
    } else if (Code[Next].closes() && !Open.empty()) {
      if (Levels.size() > 1 && Levels.back().Opener == Open.back())
        Levels.pop_back();
      Open.pop_back();
    }
  }
}

/// A marker ends a statement as a `;` would, unless the code plainly goes on.
size_t InnerStatements::endOfStatement(size_t Begin) const {
  auto Enclosing = llvm::lower_bound(Open, Begin);
  if (Enclosing == Open.end() && (Next == Code.size() || !Code[Next].isAny({",", ".", "<<"})))
    return Next;
  size_t End = Enclosing == Open.end() ? Next : skipBrackets(Code, *Enclosing);
  while (End < Code.size() && !Code[End].closes() && !Code[End - 1].is(";"))
    End = Code[End].opens() ? skipBrackets(Code, End) : End + 1;
  return End;
}

std::optional<Item> InnerStatements::at(const char *Place) {
  advanceTo(Place);
  Level &Own = Levels.back();
  if (Own.Unclaimed >= Next)
    return Own.Last;
  size_t End = endOfStatement(Own.Unclaimed);
  Tokens Unclaimed = Code.take_front(End).drop_front(std::exchange(Own.Unclaimed, End));
  std::optional<Item> Found = lastStatement(Unclaimed);
  if (!Found || Found->Code.back().is(",") || Found->Code.back().isDirective())
    return Own.Last = std::nullopt;
  bool GoesOn = End < Code.size() && (Code[End].isAny({"else", "catch"}) ||
                                      (Code[End].is("while") && Found->Code[0].is("do")));
  bool IsLaterBranch = Unclaimed[0].isAny({"else", "catch"}) &&
                       Found->Code.begin() == withoutHeads(Unclaimed, /*AndControl=*/true).begin();
  if (std::optional<Item> Branch = bareElseOf(*Found))
    std::tie(Found, IsLaterBranch) = std::pair(Branch, true);
  if (Levels.size() == 1 && !GoesOn && !IsLaterBranch)
    return Own.Last = std::nullopt;
  bool EndsInValue = !Found->Code.back().isAny({";", "}"});
  return Own.Last = GoesOn || EndsInValue ? lastBranch(Found) : Found;
}

bool InnerStatements::isBetweenStatements(const char *Place, bool OrAtTopLevel) {
  advanceTo(Place);
  bool IsInBody =
      Open.empty() ? OrAtTopLevel : Levels.size() > 1 && Open.back() == Levels.back().Opener;
  return IsInBody &&
         (Next == 0 || Code[Next - 1].isAny({";", "{", "}"}) || Code[Next - 1].isDirective()) &&
         (Next == Code.size() || !Code[Next].isAny({"else", "catch", ";", ",", ")"}));
}

} // namespace docproof

#include "lib/syntax/Synopsis.h"

#include "lib/syntax/Items.h"

#include "llvm/ADT/StringSet.h"

namespace docproof {
namespace {

size_t skipPart(Tokens Code, size_t I) {
  return Code[I].is("<") && !(I > 0 && Code[I - 1].is("operator"))
             ? skipAngles(Code, I).value_or(I + 1)
             : skipBrackets(Code, I);
}

unsigned countParameters(Tokens List) {
  Tokens Inside = List.drop_front().drop_back(List.size() > 1);
  unsigned Count = !Inside.empty() && !(Inside.size() == 1 && Inside[0].isAny({"void", "..."}));
  for (size_t I = 0; I < Inside.size(); I = skipPart(Inside, I))
    Count += Inside[I].is(",") && I + 1 < Inside.size() && !Inside[I + 1].is("...");
  return Count;
}

/// The `Socket` of `Socket<T>::send`, whose last name is at \p Name. Empty if it has no qualifier.
StringRef qualifierOf(Tokens Head, size_t Name) {
  StringRef Last;
  for (size_t I = 0; I < Name && Head[Name - 1].is("::"); I = skipPart(Head, I))
    if (Head[I].isWord())
      Last = Head[I].Text;
  return Last;
}

/// Whether \p Head has more before the name at \p Name than its qualifier.
bool hasTypeBefore(Tokens Head, size_t Name) {
  for (size_t I = 0, Next = 0; I < Name; I = Next)
    if (Next = skipPart(Head, I);
        !Head[I].is("::") && Next < Head.size() && !Head[Next].isAny({"::", "<"}))
      return true;
  return false;
}

class SynopsisReader {
public:
  explicit SynopsisReader(bool WithBodies) : WithBodies(WithBodies) {}

  /// `Socket();` is a call, unless the block has another constructor such as `Socket(int port);`.
  bool hasCall() const {
    return llvm::any_of(BareCalls, [&](StringRef Name) { return !Constructors.contains(Name); });
  }

  bool read(Tokens Code, bool IsInClass, unsigned Depth) {
    constexpr unsigned Deepest = 32;
    while (!Code.empty() && Depth < Deepest) {
      if (Code[0].isDirective() || Code[0].is(";")) {
        Code = Code.drop_front();
      } else if (Code.size() > 1 && Code[0].isAny({"public", "private", "protected"}) &&
                 Code[1].is(":")) {
        Code = Code.drop_front(2);
      } else {
        size_t End = 0;
        while (End < Code.size() && !Code[End].isAny({";", "{"}) && !Code[End].isDirective())
          End = skipPart(Code, End);
        size_t After = End < Code.size() && Code[End].is("{") ? skipBrackets(Code, End) : End;
        if (!readDeclaration(Code.take_front(End), Code.slice(End, After - End), IsInClass, Depth))
          return false;
        Code = Code.drop_front(After);
      }
    }
    return Code.empty();
  }

  std::vector<ListedName> Names;

private:
  bool readDeclaration(Tokens Head, Tokens Braces, bool IsInClass, unsigned Depth) {
    bool IsTemplate = false;
    for (; Head.size() > 1 && Head[0].is("template"); IsTemplate = true)
      Head = Head.drop_front(skipPart(Head, 1));
    Tokens Body = Braces.size() < 2 ? Tokens() : Braces.drop_front().drop_back();
    if (Head.empty() ||
        Head[0].isAny({"return", "if", "for", "while", "do", "else", "try", "switch", "throw",
                       "delete", "static_assert"}) ||
        mentionsRun(Head.take_front(2), {"using", "namespace"}))
      return IsInClass;
    if (mentions(Head.take_front(2), "namespace") ||
        (Head.size() == 2 && Head[0].is("extern") && !Braces.empty())) {
      size_t First = Names.size();
      bool IsRead = read(Body, false, Depth + 1);
      for (ListedName &Inner : llvm::drop_begin(Names, First))
        if (Inner.Namespace.empty() && Head.back().isWord() && !Head.back().is("namespace"))
          Inner.Namespace = Head.back().Text;
      return IsRead;
    }
    bool IsType =
        Head[0].isAny({"class", "struct", "union", "enum"}) &&
        (!Braces.empty() ? !mentions(Head, "(") && !mentions(Head, "=")
                         : Head.size() == 2 || Head[1].is("class") || Head[2].isAny({":", "<"}));
    if (IsType || Head[0].isAny({"using", "concept"})) {
      Tokens Named =
          Head.take_until([](const Token &Next) { return Next.isAny({":", "<", "=", "final"}); });
      if (!IsInClass && Named.size() > 1)
        Names.push_back({Named.back().Text});
      size_t FirstMember = Names.size();
      bool IsRead = !IsType || Head[0].is("enum") || read(Body, true, Depth + 1);
      for (ListedName &Member : llvm::drop_begin(Names, FirstMember)) {
        if (Member.Owner.empty() && Named.size() > 1 && !mentions(Body, "friend"))
          Member.Owner = Named.back().Text;
        Member.IsSupplied |=
            Member.Owner.empty() || (Named.size() < Head.size() && Head[Named.size()].is("<"));
      }
      return IsRead;
    }
    if (std::optional<ListedName> Function = readFunction(Head, IsTemplate || IsInClass)) {
      // A class has these whether or not it says so.
      if (Head[0].is("~") || mentionsRun(Head, {"virtual", "~"}))
        Function->Parameters.reset();
      Function->IsSupplied = !Braces.empty();
      if (Function->Name != "operator=" && !Head.back().isAny({"default", "delete"}))
        Names.push_back(*Function);
      if (!IsInClass && !Braces.empty() && !Names.empty())
        Names.back().IsDoubtful = true;
      return IsInClass || Braces.empty() || WithBodies;
    }
    if (IsInClass || Head[0].is("typedef"))
      return true;
    Tokens Named = Head.take_until([](const Token &Next) { return Next.is("="); });
    if (Named.size() < 2 || !Named.back().isWord() ||
        !(IsTemplate || Head[0].isAny({"extern", "inline", "static"})))
      return false;
    Names.push_back({Named.back().Text});
    return true;
  }

  std::optional<ListedName> readFunction(Tokens Head, bool IsSurelyDeclaration) {
    for (size_t I = 0; I + 1 < Head.size() && !Head[I].isAny({"=", ".", "->", "<<", "typedef"});
         I = skipPart(Head, I)) {
      size_t Open = Head[I + 1].is("<") && !Head[I].is("operator") ? skipPart(Head, I + 1) : I + 1;
      if (Head[I].is("operator"))
        for (++Open; Open < Head.size() && !Head[Open].is("(");)
          ++Open;
      else if (!Head[I].isWord() || isKeyword(Head[I].Text))
        continue;
      if (Open >= Head.size() || !Head[Open].is("("))
        continue;
      size_t End = skipBrackets(Head, Open);
      // A macro may stand before the declaration.
      if (Head[I].Text.upper() == Head[I].Text && End < Head.size() &&
          mentions(Head.drop_front(End), "(") && Head[End].isWord() && !Head[End].is("noexcept"))
        continue;
      Item Probe{
          .Kind = ItemKind::Variable, .Names = {""}, .Parameters = Head.slice(Open, End - Open)};
      bool HasType = hasTypeBefore(Head, I);
      bool HasQualifier = End < Head.size() &&
                          Head[End].isAny({"const", "noexcept", "override", "requires", "&", "&&"});
      bool HasParameters = Probe.declaresFunction() && Probe.Parameters.size() > 2;
      bool MayBeExpression = !IsSurelyDeclaration && !HasQualifier;
      bool MayBeCall = MayBeExpression && !HasType && !HasParameters;
      if (MayBeCall && (I > 0 || End < Head.size()))
        return std::nullopt;
      if (MayBeCall)
        BareCalls.push_back(Head[I].Text);
      else if (!HasType)
        Constructors.insert(Head[I].Text);
      bool IsDoubtful = MayBeExpression && !MayBeCall && !Probe.declaresFunction();
      return ListedName{Head[I].is("operator") ? spelling(Head.slice(I, Open - I)) : Head[I].Text,
                        countParameters(Probe.Parameters), Head[End - 2].is("..."), IsDoubtful,
                        qualifierOf(Head, I)};
    }
    return std::nullopt;
  }

  bool WithBodies;
  std::vector<StringRef> BareCalls;
  llvm::StringSet<> Constructors;
};

} // namespace

std::optional<std::vector<ListedName>> readSynopsis(Tokens Code, bool WithBodies) {
  SynopsisReader Reader(WithBodies);
  return Reader.read(Code, false, 0) && !Reader.hasCall() ? std::optional(std::move(Reader.Names))
                                                          : std::nullopt;
}

} // namespace docproof

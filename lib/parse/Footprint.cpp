#include "lib/parse/Footprint.h"

#include "lib/support/Digest.h"
#include "lib/syntax/Items.h"

namespace docproof {
namespace {

/// Whether values of other types could turn into \p Class, and so meet its operators.
bool convertsImplicitly(const Item &Class) {
  Tokens Body = Class.body();
  for (size_t I = 0; I + 2 < Body.size(); I = skipBrackets(Body, I)) {
    if (Body[I].is("using") && !Body[I + 2].is("="))
      return true;
    if (!Body[I].is(Class.Names.front()) || !Body[I + 1].is("("))
      continue;
    Tokens Head = Body.take_front(I).take_back(3);
    Tokens Parameters = Body.take_front(skipBrackets(Body, I + 1)).drop_front(I + 1);
    bool TakesOne = !mentions(Parameters, ",") || mentions(Parameters, "=") ||
                    mentions(Parameters, "<") || mentions(Parameters, "...");
    bool IsCopy = mentionsRun(Parameters, {Class.Names.front(), "&"}) ||
                  mentionsRun(Parameters, {Class.Names.front(), "&&"});
    bool IsExplicit = !Head.empty() && (Head.back().isAny({"explicit", "~"}) ||
                                        mentionsRun(Head, {"explicit", "constexpr"}));
    if (Parameters.size() > 2 && TakesOne && !IsCopy && !IsExplicit)
      return true;
  }
  return false;
}

class DeclarationSorter {
public:
  DeclarationSorter(llvm::function_ref<bool(StringRef)> IsLookedUp, Footprint &Into)
      : IsLookedUp(IsLookedUp), Into(Into) {}

  void add(Tokens Code, uint64_t Parent, unsigned Depth) {
    constexpr unsigned DeepestNamespace = 32;
    for (const Item &Piece : splitItems(Code)) {
      Tokens Head = Piece.Code.take_until([](const Token &T) { return T.is("{"); });
      bool IsLinkageBlock = Piece.Kind == ItemKind::Linkage && Head.size() == 2;
      if ((Piece.Kind == ItemKind::Namespace || IsLinkageBlock) && Depth < DeepestNamespace)
        add(Piece.body(), IsLinkageBlock ? Parent : addNamespaces(Head, Parent), Depth + 1);
      else if (!Piece.Code.front().isAny({"static_assert", "_Static_assert"}))
        addItem(Piece, Head, Parent);
    }
  }

private:
  uint64_t addNamespaces(Tokens Head, uint64_t Parent) {
    for (const Token &Next : Head)
      if (Next.isWord() && !isKeyword(Next.Text)) {
        Into.Declared.push_back({Next.Text, NameKind::Namespace, Parent});
        Parent = Parent * 31 + shortHash(Next.Text);
      }
    return Parent;
  }

  void addItem(const Item &Piece, Tokens Head, uint64_t Parent) {
    if (Piece.Kind == ItemKind::Type && Piece.Qualifier.empty() && !Piece.IsSpecialization &&
        !Piece.Names.empty() && Head.size() < Piece.Code.size())
      OwnTypes[Piece.Names.front()] = convertsImplicitly(Piece);
    if (!Piece.IsOperator && !Piece.IsSpecialization && Piece.Qualifier.empty())
      for (StringRef Name : Piece.Names)
        Into.Declared.push_back({Name, NameKind::Plain, Parent});
    // A compiler's own keywords may have misled the reading, but not hidden a function's name.
    for (size_t I = 1; I + 1 < Head.size() && !Head[I].is("=") && Piece.Kind != ItemKind::Type;
         I = Head[I].is("<") ? skipAngles(Head, I).value_or(I + 1) : skipBrackets(Head, I))
      if (Head[I].isWord() && Head[I + 1].is("(") &&
          !Head[I - 1].isAny({"::", ":", ",", "~", "operator", "->"}) &&
          !Head[I].Text.starts_with("__") && !isKeyword(Head[I].Text) &&
          !llvm::is_contained(Piece.Names, Head[I].Text))
        Into.Declared.push_back({Head[I].Text, NameKind::Plain, Parent});
    if (!needsNaming(Piece, Head) || isCompiledUnasked(Piece))
      Into.Unnamed =
          std::max(Into.Unnamed, Parent == 0 && Piece.Kind != ItemKind::Type ? Reach::LaterHeaders
                                                                             : Reach::ProjectCode);
  }

  /// Whether only code that names it, or a type of this file, can meet it.
  bool needsNaming(const Item &Piece, Tokens Head) const {
    if (Piece.Names.empty() ||
        !llvm::is_contained(
            {ItemKind::Variable, ItemKind::Alias, ItemKind::Type, ItemKind::Function}, Piece.Kind))
      return false;
    if (Piece.IsSpecialization || !Piece.Qualifier.empty())
      return llvm::any_of(Head.take_until([](const Token &T) { return T.isAny({":", "=", "("}); }),
                          [&](const Token &Word) { return OwnTypes.contains(Word.Text); });
    bool MayBeFunction = !Piece.Parameters.empty() || mentions(Head.take_front(), "using");
    if (Piece.IsOperator ||
        (MayBeFunction && !mentions(Head, "=") && IsLookedUp(Piece.Names.front())))
      return takesOwnType(Piece.Parameters);
    return true;
  }

  /// Whether a parameter outside any template arguments needs a value of one of this file's types.
  bool takesOwnType(Tokens Parameters) const {
    for (size_t I = 0; I + 1 < Parameters.size(); ++I) {
      if (Parameters[I].is("="))
        return false;
      auto Own = OwnTypes.find(Parameters[I].Text);
      if (Own != OwnTypes.end() && !Parameters[I + 1].is("::") && !Own->second)
        return true;
      if (Parameters[I].is("<"))
        I = skipAngles(Parameters, I).value_or(I + 1) - 1;
    }
    return false;
  }

  /// Such code brings in the parts of a library that it calls. The object file has the last word on
  /// initialisers, so a variable is caught here only to save a compile.
  static bool isCompiledUnasked(const Item &Piece) {
    Tokens Head = Piece.Code.take_until([](const Token &T) { return T.isAny({"(", "=", "{"}); });
    auto HasAny = [&](std::initializer_list<StringRef> Words) {
      return llvm::any_of(Head, [&](const Token &T) { return T.isAny(Words); });
    };
    if (Piece.IsTemplate && !mentionsRun(Head, {"template", "<", ">"}))
      return false;
    if (Piece.Kind == ItemKind::Function)
      return !HasAny({"inline", "static", "constexpr", "consteval"}) && !Piece.Code.back().is(";");
    return !Piece.Variables.empty() && Piece.Kind != ItemKind::Alias && Piece.Parameters.empty() &&
           !HasAny({"constexpr", "extern"}) &&
           !(HasAny({"const"}) &&
             llvm::any_of(Head, [](const Token &T) { return isBuiltinType(T.Text); }));
  }

  llvm::function_ref<bool(StringRef)> IsLookedUp;
  Footprint &Into;
  /// The classes and enumerations that the file defines, and whether each converts implicitly.
  llvm::DenseMap<StringRef, bool> OwnTypes;
};

} // namespace

bool isUnqualifiedCall(const Token &Before, const Token &After, bool IsAtNamespaceScope) {
  // After a type it is a declaration, and after a dot no other scope is searched.
  return After.isAny({"(", "<"}) &&
         (Before.isWord()      ? Before.isAny({"return", "else", "do", "throw", "case", "and", "or",
                                               "not", "co_return", "co_yield", "co_await"})
          : IsAtNamespaceScope ? Before.is("=")
                               : !Before.isAny({".", "->", "::"}));
}

void addMention(StringRef Name, Use How, Footprint &Into) {
  auto Found = Into.Mentioned.lower_bound(Name);
  if (Found == Into.Mentioned.end() || Found->first != Name)
    Into.Mentioned.emplace_hint(Found, Name, How);
  else
    Found->second = std::max(Found->second, How);
}

void addMentions(Tokens Code, Footprint &Into) {
  auto At = [&](size_t I) { return I < Code.size() ? Code[I] : Token(); };
  std::string InStd;
  for (auto [I, Next] : llvm::enumerate(Code)) {
    if (Next.isDirective())
      for (StringRef Word : wordsIn(Next.Text))
        addMention(Word, Use::OnlyAsMacro, Into);
    if (!Next.isWord())
      continue;
    Token Before = At(I - 1);
    Into.OpensStd |= Next.is("std") && (Before.is("namespace") || At(I - 2).is("namespace"));
    InStd = Before.is("::") && At(I - 2).isWord() && !InStd.empty() ? InStd + "::" + Next.Text.str()
            : Next.is("std")                                        ? "std"
                                                                    : "";
    // After `->` it may be a function's return type.
    if (Before.is(".") || (Before.is("->") && !At(I - 2).isAny({")", "const", "noexcept", "&"})) ||
        (Before.is("::") && At(I - 2).isAny({">", ">>"}) &&
         At(I - 2).Text.end() == Before.Text.begin()))
      addMention(Next.Text, Use::OnlyAsMacro, Into);
    else if (Before.is("::"))
      addMention(InStd.empty() ? Next.Text : StringRef(InStd), Use::Qualified, Into);
    else
      addMention(Next.Text,
                 isUnqualifiedCall(Before, At(I + 1), false) && !At(I + 2).is(")")
                     ? Use::Called
                     : Use::Unqualified,
                 Into);
  }
}

void addDeclarations(Tokens Code, llvm::function_ref<bool(StringRef)> IsLookedUp, Footprint &Into) {
  // An open brace would put later files in the wrong scope.
  if (findUnbalanced(Code))
    Into.Unnamed = Reach::OwnIncludes;
  DeclarationSorter(IsLookedUp, Into).add(Code, 0, 0);
}

} // namespace docproof

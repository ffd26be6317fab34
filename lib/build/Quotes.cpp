#include "lib/build/Quotes.h"

#include "lib/syntax/Items.h"
#include "lib/syntax/Synopsis.h"

namespace docproof {

static bool isDefinitionOrPrototype(const Item &Piece) {
  return Piece.Kind == ItemKind::Directive || Piece.Kind > ItemKind::Variable ||
         (Piece.Kind == ItemKind::Variable &&
          (Piece.declaresFunction() || Piece.IsConstant || mentions(Piece.Code, "extern")));
}

/// The names that \p Piece defines as data. Functions, and classes that have any, make a synopsis.
static std::vector<StringRef> namesDefinedBy(const Item &Piece) {
  bool IsData = false;
  if (Piece.Kind == ItemKind::Variable) {
    IsData = !Piece.declaresFunction() && mentions(Piece.Code, "=");
  } else if (Piece.Kind == ItemKind::Alias) {
    // Neither `using lib::Id;` nor `using Id = lib::Id;` says what it is.
    IsData = !Piece.Names.empty() && !mentionsRun(Piece.Code, {"::", Piece.Names.front()});
  } else if (Piece.Kind == ItemKind::Type) {
    IsData = !Piece.IsSpecialization && mentions(Piece.Code, "{") &&
             llvm::none_of(
                 readSynopsis(Piece.Code, /*WithBodies=*/true).value_or(std::vector<ListedName>()),
                 [](const ListedName &Member) { return Member.Parameters.has_value(); });
  }
  return IsData ? Piece.Names : std::vector<StringRef>();
}

/// The public fields, constants, aliases and inner types of \p Class, each without its `;`.
static std::vector<Tokens> dataMembersOf(const Item &Class) {
  std::vector<Tokens> Members;
  Tokens Rest = Class.Code.drop_until([](const Token &Next) { return Next.is("{"); });
  bool IsPublic = !mentionsRun(Class.Code, {"class", Class.Names.front()});
  for (Rest = Rest.take_front(skipBrackets(Rest, 0)).drop_front(); Rest.size() > 1;) {
    size_t End = 0;
    bool IsLabel = Rest[1].is(":");
    while (!IsLabel && End + 1 < Rest.size() && !Rest[End].is(";") &&
           (End == 0 || !Rest[End - 1].is("}")))
      End = skipBrackets(Rest, End);
    Tokens Member = Rest.take_front(End);
    if (IsLabel)
      IsPublic = Rest[0].is("public");
    else if (IsPublic && End > 1 && !mentions(Member, "(") && !mentions(Member, "friend"))
      Members.push_back(Member);
    Rest = Rest.drop_front(std::min(IsLabel ? 2 : std::max<size_t>(End, 1), Rest.size()));
  }
  return Members;
}

std::vector<Remark> findAlteredQuotes(const Chunk &Code, const Context &Base,
                                      const HeaderSearch &IsInAHeader) {
  auto IsLibrarys = [&](StringRef Name) { return Base.Library->contains(Name); };
  std::vector<Remark> Altered;
  std::vector<Item> Items = splitItems(Code.All);
  // It grows by what its namespaces hold.
  for (size_t I = 0; I < Items.size(); ++I) {
    Item Next = Items[I];
    if (!isDefinitionOrPrototype(Next))
      return {};
    if (Next.Kind == ItemKind::Namespace
            ? llvm::any_of(Next.Names, IsLibrarys)
            : Next.Kind == ItemKind::Linkage && Next.Code.back().is("}")) {
      llvm::append_range(Items, splitItems(Next.body()));
      continue;
    }
    std::vector<StringRef> Names = namesDefinedBy(Next);
    if (Names.empty() && Next.Kind == ItemKind::Type && !Next.IsSpecialization &&
        mentions(Next.Code, "{") && !Next.Names.empty() && IsLibrarys(Next.Names.front()))
      for (Tokens Member : dataMembersOf(Next))
        if (!IsInAHeader(spelling(Member), Base)) {
          Altered.push_back({Code.locate(Member.front().Text.begin()),
                             ("no header has this member of '" + Next.Names.front() + "'").str()});
          break;
        }
    // A macro that a header looks for is a setting.
    if (Next.Kind == ItemKind::Directive)
      if (DirectiveParts Parts(Next.Code.front().Text);
          Parts.Name == "define" && Parts.Rest != Parts.macro() && IsLibrarys(Parts.macro()) &&
          !IsInAHeader("#ifndef " + Parts.macro().str(), Base))
        Names = {Parts.macro()};
    if (auto Name = llvm::find_if(Names, IsLibrarys);
        Name != Names.end() && !IsInAHeader(spelling(Next.Code), Base))
      Altered.push_back(
          {Code.locate(Next.Code.front().Text.begin()),
           ("it defines the library's '" + *Name + "', but not as a header does").str()});
  }
  return Altered;
}

} // namespace docproof

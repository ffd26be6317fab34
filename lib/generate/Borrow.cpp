#include "lib/generate/Borrow.h"

#include "lib/generate/Chunks.h"

#include <set>

namespace docproof {
namespace {

/// Keeps the cost of a long page linear.
constexpr size_t MostBlocksBack = 200;

/// The same for declarations that give \p Name the same type.
std::vector<StringRef> meaningOf(StringRef Name, const Item &Declared) {
  Tokens Type = Declared.Code.take_until([&](const Token &Next) { return Next.is(Name); });
  std::vector<StringRef> Words;
  for (const Token &Next :
       Declared.Variables.empty() || mentions(Type, "auto") ? Declared.Code : Type)
    Words.push_back(Next.Text);
  return Words;
}

/// A declaration in an earlier block.
struct Offer {
  const Chunk *From;
  Item What;
};

class Lender {
public:
  explicit Lender(ArrayRef<Snippet> Earlier) {
    for (const Snippet &Piece : Earlier.take_back(MostBlocksBack))
      if (const Chunk &Code = Blocks.emplace_back(Piece.File, Piece.Code, nullptr, -1);
          !findUnbalanced(Code.All))
        addOffers(Code, Code.All);
  }

  /// Lends the declaration of \p Name whose type is \p Back types before the latest, if any.
  bool lendOtherMeaning(StringRef Name, size_t Back) {
    std::vector<size_t> All = ByName.lookup(Name);
    std::set<std::vector<StringRef>> Meanings;
    for (size_t Index : llvm::reverse(All))
      if (Meanings.insert(meaningOf(Name, Offers[Index].What)).second && Meanings.size() > Back)
        return lend(Name, Index + 1);
    return false;
  }

  /// Returns whether anything before the offer \p End declares \p Name.
  bool lend(StringRef Name, size_t End) {
    auto Found = ByName.find(Name);
    bool IsFound = false;
    for (size_t Index :
         llvm::reverse(Found == ByName.end() ? ArrayRef<size_t>() : ArrayRef(Found->second))) {
      const Item &What = Offers[Index].What;
      // All parts of a namespace count, and otherwise the latest.
      if (Index >= End || (IsFound && What.Kind != ItemKind::Namespace))
        continue;
      IsFound = true;
      if (!Lent.insert(Index).second)
        continue;
      for (auto [At, Word] : llvm::enumerate(What.Code))
        if (Word.isWord() && (At == 0 || !What.Code[At - 1].isAny({".", "->", "::"})) &&
            !llvm::is_contained(What.Names, Word.Text))
          lend(Word.Text, Index);
    }
    return IsFound;
  }

  /// Includes and using-directives name nothing, so they come with anything from their block.
  void lendUnnamed(bool FromAllBlocks) {
    std::set<const Chunk *> Lenders;
    for (size_t Index : Lent)
      Lenders.insert(Offers[Index].From);
    std::set<StringRef> Spellings;
    for (auto [Index, Offered] : llvm::enumerate(Offers))
      if (Offered.What.Names.empty() &&
          (FromAllBlocks || Lenders.contains(Offered.From) ||
           Offered.What.Kind == ItemKind::UsingDirective) &&
          Spellings.insert(spelling(Offered.What.Code)).second)
        Lent.insert(Index);
  }

  std::vector<std::shared_ptr<const Snippet>> snippets() const {
    std::vector<std::shared_ptr<const Snippet>> All;
    for (size_t Index : Lent) {
      const Chunk &From = *Offers[Index].From;
      Snippet Part{From.File.str()};
      for (StringRef Row : llvm::split(spelling(Offers[Index].What.Code), '\n')) {
        Location Where = From.locate(Row.begin());
        Part.Code.push_back({Row.str(), Where.Line, Where.Column});
      }
      All.push_back(std::make_shared<Snippet>(std::move(Part)));
    }
    return All;
  }

private:
  void addOffers(const Chunk &From, Tokens Code) {
    for (Item &Piece : splitItems(Code)) {
      DirectiveParts Parts(Piece.Kind == ItemKind::Directive ? Piece.Code[0].Text : "#");
      if (Parts.Name == "define")
        Piece.Names = {Parts.macro()};
      if (Piece.isMain()) {
        addOffers(From, Piece.body());
      } else if (Parts.isInclude() || Piece.Kind == ItemKind::UsingDirective ||
                 (Piece.Kind != ItemKind::Expression && !Piece.Names.empty() &&
                  Piece.Qualifier.empty() && !Piece.IsSpecialization &&
                  !Piece.declaresFunction())) {
        for (StringRef Name : Piece.Names)
          ByName[Name].push_back(Offers.size());
        Offers.push_back({&From, std::move(Piece)});
      }
    }
  }

  Chunks Blocks;
  std::vector<Offer> Offers;
  llvm::StringMap<std::vector<size_t>> ByName;
  std::set<size_t> Lent;
};

} // namespace

std::optional<Example> borrowDeclarations(const Example &Subject, const MissingParts &Wanted) {
  if (Subject.IsProgram || !Subject.Neighbours || (Wanted.Names.empty() && !Wanted.Headers))
    return std::nullopt;
  Lender Earlier(ArrayRef(*Subject.Neighbours).take_front(Subject.NeighboursBefore));
  bool HasAll = true;
  bool HasOtherMeaning = false;
  for (StringRef Name : Wanted.Names)
    if (llvm::is_contained(Wanted.InDoubt, Name) &&
        Earlier.lendOtherMeaning(Name, Wanted.MeaningsBack))
      HasOtherMeaning = true;
    else
      HasAll &= Earlier.lend(Name, SIZE_MAX);
  if (!Wanted.InDoubt.empty() && !HasOtherMeaning)
    return std::nullopt;
  Earlier.lendUnnamed(/*FromAllBlocks=*/!HasAll || Wanted.Headers);
  Example Result = Subject;
  llvm::append_range(Result.Setup, Earlier.snippets());
  Result.Asks.CompileOnly = true;
  return Result.Setup.size() > Subject.Setup.size() ? std::optional(std::move(Result))
                                                    : std::nullopt;
}

} // namespace docproof

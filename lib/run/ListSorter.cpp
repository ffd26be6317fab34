#include "lib/run/ListSorter.h"

#include <cmath>

namespace docproof {

constexpr StringRef Separator = ", ";

enum Boundary : uint8_t { ListStart, ItemEnd, ListEnd };

/// An item, or a map's key, that is a number goes by its value. Others go by their text.
static std::pair<double, std::string> keyOf(StringRef Item) {
  double Number = 0;
  if (Item.split(':').first.getAsDouble(Number) || std::isnan(Number))
    Number = 0;
  return {Number, Item.str()};
}

void ListSorter::see(int64_t Piece, std::string &Text, std::string &Roles) {
  if (Piece == ListStart)
    Open.emplace_back();
  if (Open.empty())
    return;
  if (Piece != ListEnd)
    return Open.back().push_back(Text.size());
  std::vector<size_t> Ends = std::move(Open.back());
  Open.pop_back();
  // An event in the middle of a value has taken the start of the text.
  if (!llvm::is_sorted(Ends) || Ends.back() != Text.size() || Roles.size() != Text.size())
    return;
  struct Item {
    std::pair<double, std::string> Key;
    std::string Roles;
  };
  std::vector<Item> Items;
  for (size_t I = 1; I < Ends.size(); ++I) {
    size_t Begin = std::min(Ends[I - 1] + (I > 1 ? Separator.size() : 0), Ends[I]);
    Items.push_back(
        {keyOf(StringRef(Text).slice(Begin, Ends[I])), Roles.substr(Begin, Ends[I] - Begin)});
  }
  std::string SeparatorRoles = Items.size() > 1 ? Roles.substr(Ends[1], Separator.size()) : "";
  llvm::sort(Items, [](const Item &A, const Item &B) {
    return A.Key.first != B.Key.first ? A.Key.first < B.Key.first
                                      : StringRef(A.Key.second).compare_numeric(B.Key.second) < 0;
  });
  Text.resize(Ends.front());
  Roles.resize(Ends.front());
  for (const Item &Piece : Items) {
    Text.append(&Piece == Items.data() ? "" : Separator).append(Piece.Key.second);
    Roles.append(&Piece == Items.data() ? "" : SeparatorRoles).append(Piece.Roles);
  }
  Roles.resize(Text.size(), ' ');
}

} // namespace docproof

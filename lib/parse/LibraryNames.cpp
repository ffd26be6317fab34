#include "lib/parse/LibraryNames.h"

namespace docproof {

static StringRef prefixOf(StringRef Name) {
  size_t End = Name.find('_');
  return End == StringRef::npos || End < 2 ? "" : Name.take_front(End + 1);
}

LibraryNames::LibraryNames(const IncludeGraph &Graph, unsigned Opening) {
  // A name in a namespace needs no prefix.
  llvm::StringMap<unsigned> Counts;
  unsigned Globals = 0;
  for (unsigned Index : Graph.orderFrom(Opening).Entered)
    for (const DeclaredName &Declared : Graph.Nodes[Index].Own.Declared)
      if (const IncludeNode &Node = Graph.Nodes[Index]; !Node.IsStandard && !Node.Path.empty() &&
                                                        Names.insert(Declared.Name).second &&
                                                        Declared.Parent == 0) {
        ++Counts[prefixOf(Declared.Name)];
        ++Globals;
      }
  constexpr unsigned Fewest = 3;
  for (const auto &[Prefix, Count] : Counts)
    if (!Prefix.empty() && Count >= Fewest && Count * 8 >= Globals &&
        !isOneOf(Prefix, {"get_", "set_", "is_", "make_", "to_"}))
      Prefixes.insert(Prefix);
}

StringRef LibraryNames::findNearMiss(StringRef Missing) const {
  // Among thousands of names, a short one is near some other by chance, as `pointer` is to `printer`.
  constexpr size_t Shortest = 6;
  StringRef Best;
  for (StringRef Name : Names.keys())
    if (Missing.size() >= Shortest && !contains(Missing) && (Best.empty() || Name < Best) &&
        (Missing.size() != Name.size() || Missing.size() > Shortest + 1 ||
         std::ranges::is_permutation(Missing, Name)) &&
        isNearMiss(Missing, Name))
      Best = Name;
  return Best;
}

bool LibraryNames::hasPrefixOf(StringRef Name) const { return Prefixes.contains(prefixOf(Name)); }

bool isNearMiss(StringRef Missing, StringRef Declared) {
  constexpr size_t Shortest = 4;
  auto StemOf = [](StringRef Name) {
    Name = Name.rtrim("0123456789_");
    return Name.drop_back(Name.size() > 1 && (llvm::isUpper(Name.back()) || Name.end()[-2] == '_'))
        .rtrim('_');
  };
  if (std::min(Missing.size(), Declared.size()) < Shortest || Missing.front() != Declared.front() ||
      StemOf(Missing).equals_insensitive(StemOf(Declared)))
    return false;
  size_t Same = std::ranges::mismatch(Missing, Declared).in1 - Missing.begin();
  // `VectorNf` stands for any of `Vector2f` and `Vector3f`.
  if (Missing.size() == Declared.size() && llvm::isUpper(Missing[Same]) &&
      llvm::isDigit(Declared[Same]))
    return false;
  bool IsSwap = Missing.size() == Declared.size() && Same + 1 < Missing.size() &&
                Missing[Same] == Declared[Same + 1] && Missing[Same + 1] == Declared[Same] &&
                Missing.substr(Same + 2) == Declared.substr(Same + 2);
  return IsSwap || Missing.edit_distance(Declared, true, 1) == 1;
}

} // namespace docproof

#include "lib/build/Batches.h"

#include "llvm/ADT/MapVector.h"

#include <numeric>

namespace docproof {

/// Keeps a compiler's memory, and its time for each unit, from growing.
constexpr size_t MostUnits = 1000;
/// Below this, reading the headers once more costs more than it spreads.
constexpr size_t FewestUnits = 12;
/// What reading the usual headers costs, in the measure of a unit's weight.
constexpr size_t HeadersWeight = 4000;

static size_t weightOf(ArrayRef<const Unit *> Members) {
  return std::accumulate(Members.begin(), Members.end(), size_t{0},
                         [](size_t Sum, const Unit *Each) { return Sum + Each->Batching.Weight; });
}

std::vector<Units> makeBatches(const Units &All, unsigned Jobs, bool Isolated) {
  std::vector<Units> Batches;
  std::map<std::tuple<StringRef, bool, bool, bool, std::optional<Strings>, StringRef>, Units>
      Families;
  for (const Unit *Each : All)
    if (Isolated || Each->Batching.NeedsOwnProgram)
      Batches.push_back({Each});
    else
      Families[{Each->Base->Family, Each->Batching.IsTimed, Each->OnError.Rejection.has_value(),
                Each->Batching.RunsAtStart,
                Each->Batching.ShunsOtherHeaders ? std::optional(Each->Prologue.StandardHeaders)
                                                 : std::nullopt,
                Each->OnError.Rejection ? StringRef(Each->Base->Kin) : ""}]
          .push_back(Each);

  size_t Total = weightOf(All) + (HeadersWeight * (Families.size() + Batches.size()));
  for (const auto &[Key, Members] : Families) {
    size_t Weight = weightOf(Members);
    size_t Cores =
        std::max<size_t>(1, std::min(((Weight + HeadersWeight) * Jobs + Total / 2) / Total,
                                     Members.size() / FewestUnits));
    size_t Count = llvm::alignTo(llvm::divideCeil(Members.size(), MostUnits), Cores);
    // Neighbours stay together, as they instantiate the same templates.
    size_t First = Batches.size();
    Batches.resize(First + Count);
    size_t Before = 0;
    for (ArrayRef<const Unit *> Rest = Members; !Rest.empty();) {
      // With more batches than cores they need not be even, and a file is better read once.
      ArrayRef<const Unit *> Run = Rest.take_front();
      if (Count > Cores && !Rest.front()->Base->OwnFile.empty())
        Run = Rest.take_front(MostUnits / 2).take_while([&](const Unit *Each) {
          return Each->Base == Rest.front()->Base;
        });
      llvm::append_range(Batches[First + (Before + weightOf(Run) / 2) * Count / Weight], Run);
      Before += weightOf(Run);
      Rest = Rest.drop_front(Run.size());
    }
  }
  std::erase_if(Batches, [](const Units &Each) { return Each.empty(); });
  llvm::stable_sort(Batches, [](const Units &A, const Units &B) { return A.size() > B.size(); });
  return Batches;
}

std::pair<Units, Units> halve(const Units &Members) {
  std::vector<const Context *> Contexts = contextsOf(Members);
  llvm::DenseSet<const Context *> Earlier;
  for (const Context *Each : ArrayRef(Contexts).take_front(Contexts.size() / 2))
    Earlier.insert(Each);
  std::pair<Units, Units> Halves;
  for (auto [Index, Each] : llvm::enumerate(Members))
    ((Earlier.empty() ? Index < Members.size() / 2 : Earlier.contains(Each->Base.get()))
         ? Halves.first
         : Halves.second)
        .push_back(Each);
  return Halves;
}

} // namespace docproof

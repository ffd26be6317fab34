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
  return std::accumulate(
      Members.begin(), Members.end(), size_t{0},
      [](size_t Sum, const Unit *Member) { return Sum + Member->Batching.Weight; });
}

/// Including again what its own file has read changes nothing for anyone.
static Strings headersAddedFor(const Unit &Subject) {
  Strings Added = Subject.Prologue.StandardHeaders;
  std::erase_if(Added, [&](const std::string &Header) {
    return std::ranges::contains(Subject.Base->StandardHeaders, Header);
  });
  return Added;
}

std::vector<Units> makeBatches(const Units &All, unsigned Jobs, bool Isolated) {
  std::vector<Units> Batches;
  std::map<std::tuple<StringRef, bool, bool, bool, bool, std::optional<Strings>, StringRef>, Units>
      Families;
  for (const Unit *Member : All)
    if (Isolated || Member->Batching.NeedsOwnProgram)
      Batches.push_back({Member});
    else
      Families[{Member->Base->Family, Member->Batching.IsTimed,
                Member->OnError.Rejection.has_value(), Member->Batching.RunsAtStart,
                Member->Batching.MayLackName,
                Member->Batching.ShunsOtherHeaders ? std::optional(headersAddedFor(*Member))
                                                   : std::nullopt,
                Member->OnError.Rejection ? StringRef(Member->Base->Kin) : ""}]
          .push_back(Member);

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
        Run = Rest.take_front(MostUnits / 2).take_while([&](const Unit *Member) {
          return Member->Base == Rest.front()->Base;
        });
      llvm::append_range(Batches[First + (Before + weightOf(Run) / 2) * Count / Weight], Run);
      Before += weightOf(Run);
      Rest = Rest.drop_front(Run.size());
    }
  }
  std::erase_if(Batches, [](const Units &Batch) { return Batch.empty(); });
  llvm::stable_sort(Batches, [](const Units &A, const Units &B) { return A.size() > B.size(); });
  return Batches;
}

std::pair<Units, Units> halve(const Units &Members) {
  std::vector<const Context *> Contexts = contextsOf(Members);
  llvm::DenseSet<const Context *> Earlier;
  for (const Context *Base : ArrayRef(Contexts).take_front(Contexts.size() / 2))
    Earlier.insert(Base);
  std::pair<Units, Units> Halves;
  for (auto [Index, Member] : llvm::enumerate(Members))
    ((Earlier.empty() ? Index < Members.size() / 2 : Earlier.contains(Member->Base.get()))
         ? Halves.first
         : Halves.second)
        .push_back(Member);
  return Halves;
}

} // namespace docproof

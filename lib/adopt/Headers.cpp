#include "lib/adopt/Headers.h"

#include "lib/generate/Chunks.h"
#include "lib/generate/Program.h"

#include <re2/re2.h>

namespace docproof {

/// How much the examples need each header, by its real path.
static std::map<std::string, size_t> weighHeaders(const ScannedTree &Tree) {
  llvm::StringMap<size_t> Uses;
  for (const Example *Subject : Tree.examples()) {
    llvm::StringSet<> Words;
    for (const Chunk &Code : Subject->standsAlone() ? Chunks() : chunksOf(*Subject))
      for (auto [I, Word] : llvm::enumerate(Code.All))
        if (Word.isWord() && !(I > 1 && Code.All[I - 2].is("std")) &&
            (Word.Text.size() > 3 || (I > 0 && Code.All[I - 1].is("::"))) &&
            Words.insert(Word.Text).second)
          ++Uses[Word.Text];
  }
  llvm::StringMap<size_t> Declarers;
  for (const auto &[Path, Header] : Tree.Headers)
    for (const auto &[Name, Namespace] : Header.Declared)
      ++Declarers[Name];
  // A word that many headers declare, like `value`, points to none of them.
  constexpr size_t MostDeclarers = 4;
  std::map<std::string, size_t> Weights;
  for (const auto &[Path, Header] : Tree.Headers) {
    size_t &Weight = Weights[realPath(Path)] = Tree.Files.at(Path).Examples.size();
    for (const auto &[Name, Namespace] : Header.Declared)
      Weight += Declarers[Name] <= MostDeclarers ? Uses.lookup(Name) : 0;
  }
  return Weights;
}

/// Users are not meant to include it.
static bool isInternal(const std::string &Path, const ScannedTree &Tree) {
  static const RE2 Internal(
      R"((?i)(^|/)(details?|impl|internal|private|bits)/|./src/|\.[it]pp$|\.inl$)");
  return RE2::PartialMatch(relativePath(Path, Tree.Root), Internal);
}

/// Of those that come near the one that adds most, the highest in the tree. Empty if none adds any.
static std::string findNext(const ScannedTree &Tree, const std::map<std::string, size_t> &Wanted,
                            const std::set<std::string> &Unusable) {
  std::map<std::string, size_t> Gains;
  size_t Best = 0;
  for (const auto &[Path, Header] : Tree.Headers) {
    if (Unusable.contains(Path) || isInternal(Path, Tree))
      continue;
    size_t &Gain = Gains[Path];
    for (const std::string &Reached : Header.Reached)
      Gain += Wanted.contains(Reached) ? Wanted.at(Reached) : 0;
    Best = std::max(Best, Gain);
  }
  std::erase_if(
      Gains, [&](const auto &Entry) { return Entry.second == 0 || Entry.second * 10 < Best * 9; });
  return Gains.empty() ? "" : std::ranges::min_element(Gains, {}, [](const auto &Entry) {
                                return std::pair(StringRef(Entry.first).count('/'),
                                                 SIZE_MAX - Entry.second);
                              })->first;
}

Expected<Strings> chooseHeaders(const ScannedTree &Tree, const Probe &Compiler) {
  constexpr size_t MostHeaders = 60;
  constexpr size_t MostParses = 8;
  const std::map<std::string, size_t> Weights = weighHeaders(Tree);
  std::set<std::string> Unusable;
  llvm::StringSet<> Preprocessed;
  for (size_t Parse = 0; Parse < MostParses; ++Parse) {
    Strings Chosen;
    Strings Directives;
    std::map<std::string, size_t> Wanted = Weights;
    for (std::string Next;
         Chosen.size() < MostHeaders && !(Next = findNext(Tree, Wanted, Unusable)).empty();) {
      Expected<bool> IsUsable =
          Preprocessed.insert(Next).second
              ? Compiler.preprocesses(llvm::join(ArrayRef(Directives).take_front(), "") +
                                      includeOf(Next))
              : true;
      if (!IsUsable)
        return IsUsable.takeError();
      if (!*IsUsable) {
        Unusable.insert(Next);
        continue;
      }
      Directives.push_back(includeOf(Chosen.emplace_back(Next)));
      for (const std::string &Reached : Tree.Headers.at(Next).Reached)
        Wanted.erase(Reached);
    }
    Expected<std::optional<size_t>> Fault = Compiler.findFault("", Directives);
    if (!Fault)
      return Fault.takeError();
    if (*Fault && Parse + 1 == MostParses)
      Chosen.resize(**Fault);
    if (!Chosen.empty() && (!*Fault || Parse + 1 == MostParses))
      return Chosen;
    if (Chosen.empty())
      break;
    Unusable.insert(Chosen[**Fault]);
  }
  // Nothing parses, as when a dependency is missing. The first run will say why.
  std::string Likeliest = findNext(Tree, Weights, {});
  return Likeliest.empty() ? Strings() : Strings{Likeliest};
}

} // namespace docproof

#include "lib/parse/Sharing.h"

#include "clang/Tooling/Inclusions/StandardLibrary.h"
#include "llvm/ADT/BitVector.h"

#include <ranges>
#include <set>

namespace docproof {
namespace {
namespace stdlib = clang::tooling::stdlib;
using Nodes = std::vector<unsigned>;

constexpr unsigned Absent = UINT_MAX;

/// A mention that could find what other files declare.
struct Lookup {
  Nodes Declarers;
  /// Once one of these has come, the others make no difference.
  Nodes Sufficient;
  bool IsOfMacro = false;
};

/// Finds, for the names that a file mentions, the files that declare them.
class NameIndex {
public:
  explicit NameIndex(const IncludeGraph &Graph) : Graph(Graph) {
    for (auto [Index, Node] : llvm::enumerate(Graph.Nodes)) {
      for (const DeclaredName &Declared : Node.Own.Declared)
        ByName[Declared.Name].emplace_back(Index, &Declared);
      for (StringRef Operand : Node.Operands)
        ByOperand[Operand] = Index;
      if (Node.IsStandard)
        Standard.push_back(Index);
      IsStdOpen |= Node.Own.OpensStd && Node.Own.Unnamed != Reach::Nothing;
    }
  }

  std::vector<Lookup> lookupsBy(const Footprint &Code, bool GetsStandardHeaders) const {
    std::vector<Lookup> All;
    bool SeesStd = IsStdOpen || Code.OpensStd;
    if (SeesStd && !GetsStandardHeaders)
      All.push_back({Standard});
    for (const auto &[Spelling, How] : Code.Mentioned)
      addLookups(Spelling, SeesStd && How == Use::Unqualified ? Use::Called : How,
                 GetsStandardHeaders, All);
    return All;
  }

private:
  void addLookups(StringRef Spelling, Use How, bool GetsStandardHeaders,
                  std::vector<Lookup> &Into) const {
    StringRef Name = Spelling.substr(Spelling.rfind(':') + 1);
    StringRef Scope = Spelling.drop_back(Name.size());
    Lookup Macro{.IsOfMacro = true};
    Lookup Project;
    Lookup Global;
    Lookup InStd;
    std::map<uint64_t, Nodes> Namespaces;
    for (auto [Node, Declared] : ByName.lookup(Name)) {
      bool IsSystem = Graph.Nodes[Node].IsSystem;
      if (Declared->Kind == NameKind::Macro)
        (IsSystem ? Global : Macro).Declarers.push_back(Node);
      else if (How == Use::OnlyAsMacro)
        continue;
      else if (Declared->Kind == NameKind::Namespace)
        Namespaces[Declared->Parent].push_back(Node);
      else if (Declared->Kind == NameKind::Plain && (!IsSystem || Scope.empty()))
        (IsSystem ? Global : Project).Declarers.push_back(Node);
      else if (Declared->Kind != NameKind::Plain && How >= Use::Called)
        addStdDeclarer(Node, *Declared, InStd);
    }
    for (auto &[Parent, Openers] : Namespaces)
      if (Name != "std")
        Into.push_back({Openers, Openers});
    bool IsProjects = !Macro.Declarers.empty() || !Project.Declarers.empty();
    if (GetsStandardHeaders && !IsProjects &&
        (Name == "assert" || stdlib::Symbol::named("", Name, stdlib::Lang::C)))
      Global = {};
    addPartialHeaders(Name, Global);
    if (GetsStandardHeaders && !Scope.empty())
      InStd = {};
    else if (!InStd.Declarers.empty())
      addHomes(Scope, Name, InStd);
    for (Lookup *Search : {&Macro, &Project, &Global, &InStd})
      if (!Search->Declarers.empty())
        Into.push_back(std::move(*Search));
  }

  /// These have overloads for built-in types, or for any iterator, in more than one header.
  static bool isSpreadOut(StringRef Name) { return isOneOf(Name, {"abs", "div", "remove"}); }

  static void addStdDeclarer(unsigned Node, const DeclaredName &Declared, Lookup &Into) {
    Into.Declarers.push_back(Node);
    if (Declared.Kind == NameKind::DefinedInStd && !isSpreadOut(Declared.Name))
      Into.Sufficient.push_back(Node);
  }

  /// A documented header counts as declaring the name, as it may complete a type such as ostream.
  void addHomes(StringRef Scope, StringRef Name, Lookup &Into) const {
    auto Symbol = stdlib::Symbol::named(Scope.empty() ? "std::" : Scope, Name);
    if (!Symbol || isSpreadOut(Name))
      return;
    for (stdlib::Header Documented : Symbol->headers())
      if (unsigned Node = ByOperand.lookup(Documented.name());
          Node && Documented.name() != "<iosfwd>") {
        Into.Declarers.push_back(Node);
        Into.Sufficient.push_back(Node);
      }
  }

  /// Other headers take single names from one such as stddef.h, so its being there proves little.
  void addPartialHeaders(StringRef Name, Lookup &Into) const {
    if (isOneOf(Name, {"size_t", "NULL"}) ||
        llvm::none_of(Into.Declarers, [&](unsigned Node) { return Graph.Nodes[Node].Repeats; }))
      return;
    for (auto [Index, Node] : llvm::enumerate(Graph.Nodes))
      if (llvm::any_of(Node.Includes,
                       [&](unsigned To) { return llvm::is_contained(Into.Declarers, To); }) &&
          (!Node.IsSystem || llvm::any_of(Node.Operands, [](StringRef Operand) {
            return isOneOf(Operand, {"<cassert>", "<cstddef>", "<cstdarg>"});
          })))
        Into.Sufficient.push_back(Index);
    Nodes Includers = Into.Sufficient;
    llvm::append_range(Into.Declarers, Includers);
  }

  const IncludeGraph &Graph;
  llvm::DenseMap<StringRef, llvm::SmallVector<std::pair<unsigned, const DeclaredName *>, 2>> ByName;
  llvm::DenseMap<StringRef, unsigned> ByOperand;
  Nodes Standard;
  bool IsStdOpen = false;
};

/// An opening as it would be alone, and what it asks of any other in its program.
struct OpeningRules {
  IncludeGraph::Order Alone;
  /// By node: its position in those two orders.
  Nodes EnteredAt;
  Nodes BegunAt;
  /// The files that must not be there.
  llvm::BitVector Shunned;
  llvm::BitVector Present;
  /// Whoever has the second file must have the first before it.
  std::set<std::pair<unsigned, unsigned>> BegunInTurn;
  std::set<std::pair<unsigned, unsigned>> EnteredInTurn;
  /// What comes up to the last file that has an effect without being named.
  Nodes Preface;
  bool MustBeAlone = false;

  bool accepts(const OpeningRules &Other) const {
    auto Keeps = [](const auto &Pairs, const Nodes &At) {
      return llvm::all_of(Pairs, [&](auto Pair) {
        return At[Pair.second] == Absent || At[Pair.first] < At[Pair.second];
      });
    };
    return !MustBeAlone && Preface == Other.Preface && !Shunned.anyCommon(Other.Present) &&
           Keeps(BegunInTurn, Other.BegunAt) && Keeps(EnteredInTurn, Other.EnteredAt);
  }
};

class Planner {
public:
  explicit Planner(const IncludeGraph &Graph) : Graph(Graph), Names(Graph) {
    for (unsigned Node = 0; Node < Graph.Nodes.size(); ++Node)
      OpenLookups.push_back(findOpenLookups(Node));
    for (unsigned Node : Start.Alone.Begun)
      constrain(Node, OpenLookups[Node], Start);
  }

  SharingPlan run(ArrayRef<ExampleCode> Examples) {
    SharingPlan Plan;
    std::vector<OpeningRules> AllRules;
    for (auto [Opening, Code] : llvm::zip(Graph.Openings, Examples)) {
      const OpeningRules &New = AllRules.emplace_back(describe(Opening, Code));
      auto Group = llvm::find_if(Plan.Groups, [&](const std::vector<size_t> &Members) {
        return llvm::all_of(Members, [&](size_t Index) {
          return New.accepts(AllRules[Index]) && AllRules[Index].accepts(New);
        });
      });
      (Group == Plan.Groups.end() ? Plan.Groups.emplace_back() : *Group)
          .push_back(AllRules.size() - 1);
      Plan.Openings.push_back(factsOf(Opening, New));
    }
    for (unsigned Node : Start.Alone.Entered) {
      Plan.StartContent += Graph.Nodes[Node].Content;
      Plan.StartLayout += Graph.Nodes[Node].Layout;
    }
    Plan.StartContent = digestOf(Plan.StartContent);
    Plan.StartLayout = digestOf(Plan.StartLayout);
    Plan.Hoistable = findHoistable(AllRules);
    return Plan;
  }

private:
  /// Those that the file's own leading includes do not settle.
  std::vector<Lookup> findOpenLookups(unsigned Node) const {
    const IncludeNode &File = Graph.Nodes[Node];
    if (File.IsSystem || File.Own.Mentioned.empty())
      return {};
    llvm::BitVector IsIncluded(Graph.Nodes.size());
    for (unsigned Included :
         Graph.orderFrom(ArrayRef(File.Includes).take_front(File.LeadingIncludes)).Entered)
      IsIncluded.set(Included);
    // In a cycle, what comes first depends on where it is entered.
    if (IsIncluded[Node])
      IsIncluded.reset();
    IsIncluded.set(Node);
    auto Has = [&](unsigned Other) { return IsIncluded[Other]; };
    std::vector<Lookup> All = Names.lookupsBy(File.Own, false);
    for (Lookup &Search : All)
      std::erase_if(Search.Declarers, Has);
    std::erase_if(All, [&](const Lookup &Search) {
      return Search.Declarers.empty() || llvm::any_of(Search.Sufficient, Has);
    });
    return All;
  }

  /// Notes which declarers must stay away from \p Node, or after it. One that comes before it needs no
  /// note: an opening that has them the other way round makes the opposite demand.
  void constrain(unsigned Node, ArrayRef<Lookup> Lookups, OpeningRules &Into) const {
    auto IsBefore = [&](unsigned Other) { return Into.BegunAt[Other] < Into.BegunAt[Node]; };
    for (const Lookup &Search : Lookups) {
      if (llvm::any_of(Search.Sufficient, IsBefore))
        continue;
      for (unsigned Declarer : Search.Declarers) {
        if (!Into.Present[Declarer])
          Into.Shunned.set(Declarer);
        else if (Into.BegunAt[Node] < Into.BegunAt[Declarer])
          Into.BegunInTurn.emplace(Node, Declarer);
        if (Search.IsOfMacro && Into.Present[Declarer] &&
            Into.EnteredAt[Node] < Into.EnteredAt[Declarer] && !Graph.Nodes[Node].Path.empty())
          Into.EnteredInTurn.emplace(Node, Declarer);
      }
    }
  }

  OpeningRules walk(ArrayRef<unsigned> From) const {
    size_t Count = Graph.Nodes.size();
    OpeningRules Result{Graph.orderFrom(From), Nodes(Count, Absent), Nodes(Count, Absent),
                        llvm::BitVector(Count), llvm::BitVector(Count)};
    const Nodes &Begun = Result.Alone.Begun;
    for (unsigned Position = 0; Position < Begun.size(); ++Position) {
      Result.BegunAt[Begun[Position]] = Result.EnteredAt[Result.Alone.Entered[Position]] = Position;
      Result.Present.set(Begun[Position]);
    }
    return Result;
  }

  OpeningRules describe(unsigned Opening, const ExampleCode &Code) const {
    OpeningRules Result = walk(Opening);
    // The start comes first for all, but its templates can still find what comes later.
    Result.Shunned = Start.Shunned;
    Result.Shunned.reset(Result.Present);
    ArrayRef<unsigned> Own = ArrayRef(Result.Alone.Begun).drop_front(Start.Alone.Begun.size());
    for (unsigned Node : Own) {
      Result.MustBeAlone |= Graph.Nodes[Node].IsUntraceable;
      constrain(Node, OpenLookups[Node], Result);
    }
    constrain(Opening, Names.lookupsBy(Code.Used, Code.GetsStandardHeaders), Result);
    Reach Later = Reach::Nothing;
    for (unsigned Node : llvm::reverse(Own)) {
      Later = std::max(Later, Graph.Nodes[Node].Own.Unnamed);
      if (Later >= (Graph.Nodes[Node].IsStandard ? Reach::LaterHeaders : Reach::ProjectCode))
        Result.Preface.push_back(Node);
    }
    return Result;
  }

  OpeningFacts factsOf(unsigned Opening, const OpeningRules &Subject) const {
    OpeningFacts Facts{SystemContent, SystemLayout, SystemContent};
    for (unsigned Node : Subject.Alone.Entered) {
      const IncludeNode &File = Graph.Nodes[Node];
      if (!File.IsSystem) {
        Facts.Content += File.Content;
        Facts.Layout += File.Content + File.Layout;
        Facts.Wording += File.Wording;
      }
      if (!File.Path.empty())
        Facts.Files.push_back(File.Path);
      if (File.IsStandard && !File.Repeats)
        llvm::append_range(Facts.StandardHeaders,
                           llvm::map_range(File.Operands, std::mem_fn(&StringRef::str)));
      // An operator hides those of outer namespaces, whatever its operands.
      if (File.IsSystem || File.Own.Mentioned.contains("operator"))
        Facts.Kin += File.Path;
    }
    for (Digest *Part : {&Facts.Content, &Facts.Layout, &Facts.Wording, &Facts.Kin})
      *Part = digestOf(*Part);
    const IncludeNode &Own = Graph.Nodes[Opening];
    Facts.AddsNothing = Subject.Alone.Entered.size() == Start.Alone.Entered.size() + 1 &&
                        Own.Own.Declared.empty() && !Own.IsUntraceable &&
                        llvm::none_of(Own.Includes, [&](unsigned Node) {
                          return Node && Graph.Nodes[Node].Repeats;
                        });
    return Facts;
  }

  /// The first position that comes after the end of \p Node. In a cycle of includes, that is not known.
  unsigned firstEnteredAfter(unsigned Node, const OpeningRules &All) const {
    unsigned Last = All.EnteredAt[Node];
    for (unsigned Part : Graph.orderFrom(Graph.Nodes[Node].Includes).Entered) {
      if (Part == Node)
        return All.EnteredAt[Node];
      Last = std::max(Last, All.EnteredAt[Part]);
    }
    return Last + 1;
  }

  /// The system headers that could come before everything else without breaking the rule.
  Strings findHoistable(ArrayRef<OpeningRules> AllRules) const {
    llvm::BitVector IsDirect(Graph.Nodes.size());
    llvm::BitVector MustStay = Start.Shunned;
    for (const OpeningRules &Member : llvm::concat<const OpeningRules>(AllRules, ArrayRef(Start)))
      for (auto [User, Declarer] : Member.BegunInTurn)
        MustStay.set(Declarer);
    OpeningRules All = walk(Graph.Openings);
    unsigned Barrier = Absent;
    for (auto [Index, Node] : llvm::enumerate(Graph.Nodes)) {
      for (unsigned Included : Node.IsSystem ? ArrayRef<unsigned>() : ArrayRef(Node.Includes))
        IsDirect.set(Included);
      if (Node.IsUntraceable || !Node.IsSystem)
        MustStay.set(Index);
      if (Node.Own.Unnamed == Reach::OwnIncludes)
        Barrier = std::min(Barrier, All.EnteredAt[Index]);
    }

    std::map<unsigned, std::string> ByPosition;
    bool HasProjectCode = false;
    for (unsigned Node : All.Alone.Begun) {
      const IncludeNode &File = Graph.Nodes[Node];
      bool ChangesLaterHeaders = !File.IsSystem && File.Own.Unnamed >= Reach::LaterHeaders;
      if (All.EnteredAt[Node] >= Barrier || (ChangesLaterHeaders && !File.SparesItsIncludes))
        break;
      if (ChangesLaterHeaders)
        Barrier = std::min(Barrier, firstEnteredAfter(Node, All));
      HasProjectCode |= !File.IsSystem && File.HasCode;
      if (!File.IsSystem || !IsDirect[Node] || File.Repeats || File.Operands.empty())
        continue;
      // Another library's header may lean on whatever came before it.
      if (llvm::none_of(Graph.orderFrom(Node).Entered, [&](unsigned Part) {
            return MustStay[Part] ||
                   (!Graph.Nodes[Part].IsStandard && (HasProjectCode || Graph.Nodes[Part].Repeats));
          }))
        ByPosition[All.EnteredAt[Node]] = File.Operands.front();
      else
        HasProjectCode = true;
    }
    return std::ranges::to<Strings>(std::views::values(ByPosition));
  }

  Digest digestOfSystem(Digest IncludeNode::*Part) const {
    std::string All;
    for (const IncludeNode &Node : Graph.Nodes)
      if (Node.IsSystem)
        All += Node.*Part;
    return digestOf(All);
  }

  const IncludeGraph &Graph;
  NameIndex Names;
  std::vector<std::vector<Lookup>> OpenLookups;
  OpeningRules Start = walk(0);
  /// Which system header holds a declaration depends on their order, so they are digested together.
  Digest SystemContent = digestOfSystem(&IncludeNode::Content);
  Digest SystemLayout = SystemContent + digestOfSystem(&IncludeNode::Layout);
};

} // namespace

SharingPlan planSharing(const IncludeGraph &Graph, ArrayRef<ExampleCode> Examples) {
  assert(Examples.size() == Graph.Openings.size());
  return Planner(Graph).run(Examples);
}

} // namespace docproof

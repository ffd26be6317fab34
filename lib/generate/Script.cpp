#include "lib/generate/Script.h"

#include "lib/generate/StandardHeaders.h"
#include "lib/model/Types.h"

namespace docproof {

/// One use of a macro cannot be taken apart, so it goes where its most demanding item must.
static void merge(const Item &Next, ScriptItem &Into) {
  std::vector<StringRef> Names =
      Into.Kind == ItemKind::Expression ? std::vector<StringRef>() : Into.Names;
  std::vector<StringRef> Variables = Into.Variables;
  Tokens All(Into.Code.begin(), Next.Code.end());
  if (Next.Kind > Into.Kind)
    static_cast<Item &>(Into) = Next;
  if (Next.Kind != ItemKind::Expression) {
    llvm::append_range(Names, Next.Names);
    llvm::append_range(Variables, Next.Variables);
  }
  Into.Kind = std::max(Into.Kind, ItemKind::Statement);
  std::tie(Into.Code, Into.Names, Into.Variables) = std::tie(All, Names, Variables);
  Into.LacksSemicolon = Next.LacksSemicolon;
  Into.IsDoubtful = false;
}

static void addItems(const Chunk &From, const Expansion &Expanded, std::vector<ScriptItem> &Into) {
  if (From.All.empty())
    return;
  const char *Taken = From.All.front().Text.begin();
  // An item takes in the macros before it that expand to nothing, as `_Pragma` does.
  auto TakeUpTo = [&](const char *End) {
    const Token *First = llvm::partition_point(
        Tokens(From.All), [&](const Token &Next) { return Next.Text.begin() < Taken; });
    while (First != Tokens(From.All).end() && First->is(";"))
      ++First;
    Taken = End;
    return First == Tokens(From.All).end() || First->Text.begin() >= End
               ? StringRef()
               : StringRef(First->Text.begin(), End - First->Text.begin());
  };
  auto AddVanished = [&](const char *End) {
    if (StringRef Text = TakeUpTo(End); !Text.empty())
      Into.push_back(
          {{.Kind = ItemKind::Statement, .LacksSemicolon = true}, &From, &Expanded, Text});
  };
  for (const Item &Next : splitItems(Expanded.All)) {
    const char *Begin = Expanded.originOf(Next.Code.front()).begin();
    const char *End = Expanded.originOf(Next.Code.back()).end();
    if (Begin < Taken) {
      merge(Next, Into.back());
      Taken = std::max(Taken, End);
      Into.back().Written = {Into.back().Written.begin(),
                             static_cast<size_t>(Taken - Into.back().Written.begin())};
      continue;
    }
    if (Next.Kind == ItemKind::Directive)
      AddVanished(Begin);
    Into.push_back({Next, &From, &Expanded, TakeUpTo(End)});
  }
  AddVanished(From.All.back().Text.end());
}

static void noteOutsideUses(const VisibleNames &Visible, Script &Into) {
  for (const ScriptItem &Piece : Into.Items)
    for (StringRef Name : Piece.Names) {
      bool IsStandard = !Into.Subject.standsAlone() &&
                        (isStandardName(Name) || (Into.isCxx() && isNameInStd(Name)));
      OutsideUse &Use = Into.Outside[Name];
      Use.IsDeclared = IsStandard || Visible.OuterWords.contains(Name);
      Use.IsVisibleGlobally =
          Visible.OuterWords.lookup(Name) & VisibleNames::Global ||
          (Use.IsDeclared && (Visible.OpensNamespaceGlobally || Into.mentions({"namespace"})));
      Use.IsMentioned |= Use.IsDeclared;
      if (Piece.Kind == ItemKind::Function && Into.isCxx()) {
        Use.IsCalled = Into.importsModules() || Visible.CalledWords.contains(Name);
        Use.IsMentioned |=
            Into.importsModules() || Visible.Words.contains(Name) || Visible.Macros.contains(Name);
      }
      Use.IsGlobalNamespace =
          Visible.GlobalNamespaces.contains(Name) || isOneOf(Name, {"std", "docproof"});
      Use.IsInnerNamespace = Visible.InnerNamespaces.contains(Name);
    }
}

bool Script::mentions(std::initializer_list<StringRef> Words) const {
  return llvm::any_of(Expansions, [&](const Expansion &Expanded) {
    return llvm::any_of(Words, [&](StringRef Word) { return Expanded.Words.contains(Word); });
  });
}

std::shared_ptr<const Script> readScript(const Example &Subject, const Surroundings &Position,
                                         std::optional<size_t> Rejected) {
  Digest Identity =
      digestOfParts({Subject.Where.File, fingerprint(Subject), std::to_string(Position.Occurrence),
                     std::to_string(Rejected.value_or(SIZE_MAX))});
  auto Result =
      std::make_shared<Script>(Script{Subject, Position.Base, Position.Namespaces, Rejected,
                                      ExamplePrefix.str() + Identity.substr(0, 12)});
  Result->Parts = chunksOf(Subject, Rejected);
  // The runtime makes calls of these.
  llvm::StringMap<std::optional<StringRef>> OwnMacros{{"assert", {}}, {"assert_eq", {}}};
  auto FindMacro = [&](StringRef Name) -> std::optional<StringRef> {
    if (auto Own = OwnMacros.find(Name); Own != OwnMacros.end())
      return Own->second;
    auto Found = Position.Visible.Macros.find(Name);
    return Found == Position.Visible.Macros.end() ? std::nullopt : std::optional(Found->second);
  };
  for (const Chunk &Part : Result->Parts) {
    for (const Token &Next : llvm::make_filter_range(Part.All, std::mem_fn(&Token::isDirective)))
      if (DirectiveParts Parts(Next.Text); Parts.Name == "define")
        OwnMacros[Parts.macro()] = Parts.Rest.drop_front(Parts.macro().size());
      else if (Parts.Name == "undef" && Part.All.size() == 1)
        OwnMacros[Parts.macro()] = std::nullopt;
    const Expansion &Expanded =
        Result->Expansions.emplace_back(expandMacros(Part.Text, Part.All, FindMacro));
    addItems(Part, Expanded, Result->Items);
    Result->SeesTypeNames |=
        Position.Visible.SeesTypeNames || llvm::any_of(Expanded.Words.keys(), revealsTypeNames);
    if (!Result->Refusal && !Subject.standsAlone() && !Result->Items.empty() &&
        isUnfinished(Expanded.All) && Result->Items.back().Kind == ItemKind::Statement)
      Result->Refusal = {
          Result->Items.back().place(),
          "this statement is unfinished; go on with it on a line that starts with '.. '"};
  }
  noteOutsideUses(Position.Visible, *Result);
  return Result;
}

} // namespace docproof

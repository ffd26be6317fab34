#include "lib/generate/Generate.h"

#include "lib/generate/Insertions.h"
#include "lib/generate/Refusals.h"
#include "lib/generate/Traits.h"
#include "lib/generate/UnitWriter.h"

namespace docproof {

/// Whether a page's program means the same in a namespace of its own as in a file of its own.
static bool fitsInNamespace(const Script &Code, const Arrangement &Layout) {
  bool HasCode = false;
  for (const Placed &Piece : Layout.Items) {
    Tokens All = Piece.Code;
    HasCode |= Piece.Kind != ItemKind::Directive;
    auto Mains = llvm::count_if(All, [](const Token &Word) { return Word.is("main"); });
    bool IsPlainMain =
        Piece.isMain() && All[0].is("int") && All[1].is("main") && Piece.isWritten(All.back()) &&
        Piece.Parameters.end()->is("{") &&
        isOneOf(llvm::join(llvm::map_range(Piece.Parameters, std::mem_fn(&Token::Text)), ""),
                {"()", "(void)", "(intargc,char**argv)", "(intargc,char*argv[])"});
    if ((HasCode && llvm::any_of(All, std::mem_fn(&Token::isDirective))) ||
        (!HasCode && !Piece.isInclude()) || Piece.LacksSemicolon || Mains != IsPlainMain ||
        llvm::any_of(Piece.Names,
                     [&](StringRef Name) { return Code.Outside.lookup(Name).IsVisibleGlobally; }))
      return false;
  }
  return Code.isCxx() && !Layout.NeedsOwnProgram && !Code.mentions({"extern"});
}

static void addInsertions(const Script &Code, const Choices &Chosen, Arrangement &Layout,
                          Unit &Into) {
  std::set<StringRef> Rivals;
  for (Placed &Piece : Layout.Items) {
    insertMarks(Piece, !Chosen.HidesAsides, Into);
    if (Chosen.IsVerbatim)
      continue;
    if (!Chosen.HidesAsides && (&Piece == &Layout.Items.back() || (&Piece)[1].From != Piece.From))
      insertAside(Piece, Into);
    if (Piece.isMain())
      insertReturn(Piece);
    if (!Code.isCxx())
      encloseOperands(Piece);
    else if (auto Obstacle =
                 Code.Subject.IsProgram && Piece.isLifted() ? std::nullopt : insertCaptures(Piece))
      Into.Refusal = {Piece.place(), Obstacle->str() +
                                         " a variable that comes before a definition; move the "
                                         "example's definitions before its variables"};
    if (Chosen.HidesRivals && Piece.Kind == ItemKind::Function && Piece.Qualifier.empty() &&
        !Piece.IsOperator)
      Rivals.insert(Piece.Names.begin(), Piece.Names.end());
    for (StringRef Name : Rivals)
      encloseCalls(Piece, Name);
  }
}

/// Whether it matters which way a doubtful item is read. `T(x)` to be shown is a cast.
static bool isInDoubt(const Placed &Piece, bool IsBeforeDefinition) {
  return Piece.IsDoubtful &&
         (IsBeforeDefinition ||
          (Piece.LacksSemicolon && !(Piece.Code.size() > 3 && Piece.Code.end()[-3].is("("))));
}

static bool mayHaveAsides(const Script &Code, const Choices &Chosen) {
  return !Chosen.HidesAsides && llvm::any_of(Code.Subject.Steps, [](const Step &Part) {
    return Part.Stated == Notation::Comment &&
           (Part.ShowsValue ||
            !std::ranges::all_of(Part.MarkedStatements, &MarkedStatement::IsCheckpoint));
  });
}

static Unit generate(const std::shared_ptr<const Script> &Code, Choices Chosen, Unit Result);

static std::optional<Unit> retry(const std::shared_ptr<const Script> &Code, Choices Chosen,
                                 Unit Traits, const Complaint &Said) {
  Arrangement Layout = arrange(*Code, Chosen);
  auto Culprit = llvm::find_if(llvm::reverse(Layout.Items), [&](const Placed &Piece) {
    Location Start = Piece.place();
    return Start.File == Said.Where.File &&
           std::tie(Start.Line, Start.Column) <= std::tie(Said.Where.Line, Said.Where.Column);
  });
  size_t Index = Layout.Items.rend() - Culprit - 1;
  bool HasLifted = Layout.FirstLocal > 0;
  bool MayBeInAside = mayHaveAsides(*Code, Chosen) && (Said.IsAboutPrinting || Said.IsAmbiguity);
  if (Chosen.IsVerbatim && !MayBeInAside)
    return std::nullopt;
  if (MayBeInAside)
    Chosen.HidesAsides = true;
  else if (Code->Subject.standsAlone())
    Chosen.IsVerbatim = true;
  else if (Culprit != Layout.Items.rend() && isInDoubt(*Culprit, Index < Layout.FirstLocal) &&
           !(Culprit->Kind == ItemKind::Expression && Culprit->Code.front().is(Said.Undeclared)) &&
           !Said.IsAmbiguity && (!Said.IsClash || Culprit->Kind == ItemKind::Expression) &&
           Chosen.Reread.insert(Index).second)
    Traits.OnError.Reread = {Said.Where.File, Culprit->place().Line,
                             Culprit->From->locate(Culprit->Written.end()).Line};
  else if (HasLifted && (Said.IsClash || Said.IsAmbiguity) && !Layout.HasOwnNamespace &&
           !Chosen.AvoidsClashes)
    Chosen.AvoidsClashes = true;
  else if (HasLifted && Said.IsAmbiguity && !Chosen.HidesRivals)
    Chosen.HidesRivals = true;
  else
    return std::nullopt;
  return generate(Code, std::move(Chosen), std::move(Traits));
}

/// \p Result has the traits that every reading shares.
static Unit generate(const std::shared_ptr<const Script> &Code, Choices Chosen, Unit Result) {
  Arrangement Layout = arrange(*Code, Chosen);
  Chosen.IsVerbatim |= Code->Subject.standsAlone() &&
                       (Result.Batching.NeedsOwnProgram || !fitsInNamespace(*Code, Layout));
  if (mayHaveAsides(*Code, Chosen) ||
      (!Chosen.IsVerbatim &&
       (Layout.FirstLocal > 0 ||
        llvm::any_of(Layout.Items, [](const Placed &Piece) { return isInDoubt(Piece, false); }))))
    Result.OnError.Retry = [Code, Chosen, Traits = Result](const Complaint &Said) mutable {
      Traits.OnError.Reread.reset();
      return retry(Code, Chosen, Traits, Said);
    };
  if (!Chosen.IsVerbatim && !Result.Refusal)
    Result.Refusal = findRefusal(*Code, Layout);
  addInsertions(*Code, Chosen, Layout, Result);
  Result.Batching.NeedsOwnProgram |= Layout.NeedsOwnProgram || Chosen.IsVerbatim;
  Result.Batching.RunsAtStart = Layout.RunsAtStart && !Chosen.IsVerbatim;
  Result.Prologue.KeepsIncludes = Layout.KeepsIncludes || Chosen.IsVerbatim;
  if (Chosen.IsVerbatim) {
    Layout.HasOwnNamespace = false;
    writeVerbatim(*Code, Layout, Result);
  } else if (!Result.Refusal) {
    for (const Placed &Late : ArrayRef(Layout.Items).take_front(Layout.FirstLocal))
      if (mayReachBack(*Code, Late, {Layout.Items.data(), &Late})) {
        Unit Beginning = Result;
        writeSteps(*Code, Layout, Beginning, Late.From);
        Result.Beginnings.emplace_back(Late.place(), std::move(Beginning.Code));
        Result.Batching.NeedsOwnProgram = true;
      }
    writeSteps(*Code, Layout, Result);
  }
  return Result;
}

Unit generateUnit(const Example &Subject, const Surroundings &Position,
                  std::optional<size_t> Rejected) {
  std::shared_ptr<const Script> Code = readScript(Subject, Position, Rejected);
  return generate(Code, {}, describeUnit(*Code, Position.Visible));
}

void addMentionsOf(const Example &Subject, const VisibleNames &Visible, Footprint &Into) {
  auto Add = [&](const std::string &Code) {
    std::vector<Token> Written = lex(Code);
    Expansion Expanded = expandMacros(Code, Written, [&](StringRef Name) {
      // A system header's macro brings the names that it needs.
      return Visible.UserMacros.contains(Name) && Visible.Macros.contains(Name)
                 ? std::optional(Visible.Macros.lookup(Name))
                 : std::nullopt;
    });
    addMentions(Expanded.All, Into);
    for (StringRef Word : Expanded.Words.keys())
      addMention(Word, Use::OnlyAsMacro, Into);
    for (const Token &Next : Written)
      for (StringRef Word : Next.isDirective() && DirectiveParts(Next.Text).Name == "define"
                                ? wordsIn(Next.Text)
                                : std::vector<StringRef>())
        addMention(Word, Use::Called, Into);
  };
  for (const auto &Setup : Subject.Setup)
    Add(textOf(Setup->Code));
  for (const Step &Part : Subject.Steps)
    Add(textOf(Part.Code) + Part.End.Type);
}

} // namespace docproof

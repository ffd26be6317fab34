#include "lib/extract/PlainBlock.h"

#include "lib/extract/Claims.h"
#include "lib/extract/Holes.h"
#include "lib/extract/Results.h"
#include "lib/extract/Statements.h"
#include "lib/extract/Transcript.h"

#include <re2/re2.h>

namespace docproof {
namespace {

EndingKind endingOf(const Claim &Stated) {
  Step Probe{.Output = Stated.Output};
  readEnding(Probe);
  return Probe.End.Kind;
}

bool endsAsItRuns(const Claim &Stated) {
  return !llvm::is_contained({EndingKind::Normal, EndingKind::DoesNotCompile}, endingOf(Stated));
}

class PlainReader {
public:
  explicit PlainReader(const BlockText &Source) : Source(Source), Code(lex(Source.Text)) {}

  std::vector<Step> read(std::vector<Claim> Claims) const {
    InnerStatements Inner(Code);
    for (Claim &Stated : Claims)
      if (std::optional<Item> Statement = Stated.IsMarker ? Inner.at(Stated.Place) : std::nullopt) {
        Stated.Inner = markOf(*Statement, Stated);
        Stated.IsAtReturn =
            Statement->Code.front().is("return") && !startsByPrinting(Statement->Code);
      }
    // They are listed as unchecked instead.
    std::erase_if(Claims, [&](const Claim &Stated) { return isBesideOperand(Stated); });
    bool HasMarkers = std::ranges::any_of(Claims, &Claim::IsMarker);
    bool IsOneStep = !HasMarkers || definesMain(Source.Body);
    addCheckpoints(Claims, IsOneStep);
    if (IsOneStep) {
      Step Whole{.Code = Source.Body};
      for (const Claim &Stated : Claims)
        state(Whole, Stated);
      return {Whole};
    }
    return splitAtClaims(Claims);
  }

private:
  /// A marker's statement becomes a step of its own, and an `// Output:` ends one.
  std::vector<Step> splitAtClaims(ArrayRef<Claim> Claims) const {
    std::vector<Item> Items = splitItemsAt(Code, Claims);
    std::vector<Step> Steps;
    const char *Taken = Source.Text.data();
    auto TakeUpTo = [&](const char *End) {
      if (!StringRef(Taken, End - Taken).trim().empty())
        Steps.push_back({.Code = Source.slice(Taken, End)});
      Taken = End;
    };
    auto ItemAfter = [&](const Claim &Stated) {
      return llvm::partition_point(Items, [&](const Item &Statement) {
        return Statement.Code.front().Text.begin() < Stated.Place;
      });
    };
    for (const Claim &Stated : Claims) {
      auto After = ItemAfter(Stated);
      StringRef Subject = After == Items.begin() ? "" : spelling(After[-1].Code);
      if (!Subject.empty() && Subject.end() > Taken) {
        if (Stated.IsMarker)
          TakeUpTo(Subject.begin());
        // An ending in a function comes about at a call, so the step takes in the code that follows.
        if (Stated.Inner && After[-1].Kind > ItemKind::Statement && endsAsItRuns(Stated))
          After = &Stated == &Claims.back() ? Items.end()
                                            : std::max(After, ItemAfter((&Stated)[1]) - 1);
        TakeUpTo(
            std::max(spelling(After[-1].Code).end(), endOfLine(Stated.LastPlace, After, Items)));
        Steps.back().ShowsValue = Stated.IsMarker && (Stated.Inner || !Stated.Wording.IsOnlyOutput);
      } else if (!Stated.IsMarker && !Stated.Inner && !Steps.empty() &&
                 !Steps.back().CoversEarlierSteps && Taken < Stated.Place) {
        // A marker and an `Output:` after one statement are two claims.
        const char *End = endOfLine(Stated.LastPlace, After, Items);
        llvm::append_range(Steps.back().Code, Source.slice(std::exchange(Taken, End), End));
        if (Steps.back().Summaries.empty())
          Steps.back().Summaries.emplace_back();
        state(Steps.back().Summaries.back(), Stated);
        continue;
      } else if (Stated.IsMarker && !Steps.empty() && Taken < Stated.Place &&
                 StringRef(Taken, Stated.Place - Taken).trim() == "//") {
        // A further line of the last marker is no step.
        Taken = endOfLine(Stated.Place, After, Items);
      }
      if (Steps.empty())
        Steps.push_back({.Code = Source.slice(Taken, Taken)});
      state(Steps.back(), Stated);
    }
    TakeUpTo(Source.Text.data() + Source.Text.size() - 1);
    return Steps;
  }

  /// Each `// Output:` that has more to follow ends where it stands, if that is between statements.
  /// Unless the block \p IsOneStep, those at the top level end a step instead.
  void addCheckpoints(std::vector<Claim> &Claims, bool IsOneStep) const {
    std::vector<Claim *> Outputs;
    for (Claim &Stated : Claims)
      if (!Stated.IsMarker)
        Outputs.push_back(&Stated);
    InnerStatements Inner(Code);
    bool OrAtTopLevel = !Outputs.empty() && IsOneStep && !definesMain(Source.Body);
    for (Claim *Stated : Outputs) {
      Tokens Before = codeBefore(*Stated);
      bool IsLast = Stated == Outputs.back();
      if (IsLast && onlyLeaves(Tokens(Code).drop_front(Before.size())))
        return;
      if (Inner.isBetweenStatements(Stated->Place, OrAtTopLevel) && !Before.empty() &&
          !Before.back().isDirective()) {
        Stated->Inner = markOf({.Code = Before.back()}, *Stated);
        Stated->Inner->IsCheckpoint = true;
        Stated->Inner->MayLookAhead = IsLast && Source.Table.lineOf(Before.back().Text.begin()) <
                                                    Source.Table.lineOf(Stated->Place);
      } else if (IsOneStep && !IsLast) {
        for (Claim *Other : Outputs)
          Other->Inner.reset();
        return;
      }
    }
  }

  /// Whether \p Rest has nothing but closing braces and a `return` that calls nothing.
  static bool onlyLeaves(Tokens Rest) {
    Rest = Rest.drop_while([](const Token &Next) { return Next.isAny({"}", ";"}); });
    return Rest.empty() ||
           (Rest.front().is("return") && !mentions(Rest, "(") && !mentions(Rest, "<<"));
  }

  /// A marker beside an argument or a returned value means that, and not its whole statement.
  bool isBesideOperand(const Claim &Stated) const {
    return Stated.IsMarker && !Stated.Wording.IsOnlyOutput &&
           (Stated.IsAtReturn || mentions(codeBefore(Stated).take_back(), ",")) &&
           endingOf(Stated) == EndingKind::Normal;
  }

  Tokens codeBefore(const Claim &Stated) const {
    return {Code.data(), llvm::partition_point(Tokens(Code), [&](const Token &Word) {
              return Word.Text.begin() < Stated.Place;
            })};
  }

  /// A claim ends a bare expression as a `;` would.
  static std::vector<Item> splitItemsAt(Tokens Code, ArrayRef<Claim> Claims) {
    std::vector<Item> Items;
    size_t Begin = 0;
    for (size_t I = 0; I < Code.size();) {
      I = Code[I].opens() ? skipBrackets(Code, I) : I + 1;
      while (!Claims.empty() &&
             (Claims.front().Inner || Claims.front().Place < Code[I - 1].Text.begin()))
        Claims = Claims.drop_front();
      if (I == Code.size() || (!Claims.empty() && Claims.front().Place < Code[I].Text.begin())) {
        llvm::append_range(Items, splitItems(Code.slice(Begin, I - Begin)));
        Begin = I;
      }
    }
    return Items;
  }

  /// Takes in the comments on the claim's line, where a directive may be.
  const char *endOfLine(const char *Place, std::vector<Item>::const_iterator Next,
                        const std::vector<Item> &Items) const {
    const char *End = Source.Table.line(Source.Table.lineOf(Place)).end();
    return Next == Items.end() ? End : std::min(End, Next->Code.front().Text.begin());
  }

  static void state(Step &Subject, const Claim &Stated) {
    if (Subject.Stated == Notation::Unstated)
      Subject.Anchor = Stated.Output.front();
    Subject.Stated = Notation::Comment;
    // An ending in a mark is the step's, with the output before it.
    if (!Stated.Inner || endsAsItRuns(Stated))
      Subject.Wording = Stated.Wording;
    llvm::append_range(Subject.Output, Stated.Output);
    Subject.CoversEarlierSteps |= !Stated.IsMarker && !Stated.Inner;
    if (!Stated.Inner)
      return;
    auto StartOf = [](const MarkedStatement &Marked) {
      return std::pair(Marked.FirstToken.Line, Marked.FirstToken.Column);
    };
    if (!Subject.MarkedStatements.empty() &&
        Subject.MarkedStatements.back().IsCheckpoint == Stated.Inner->IsCheckpoint &&
        StartOf(Subject.MarkedStatements.back()) == StartOf(*Stated.Inner))
      std::tie(Subject.MarkedStatements.back().StatedTo,
               Subject.MarkedStatements.back().MayLookAhead) =
          std::tie(Stated.Inner->StatedTo, Stated.Inner->MayLookAhead);
    else
      Subject.MarkedStatements.push_back(*Stated.Inner);
  }

  MarkedStatement markOf(const Item &Statement, const Claim &Stated) const {
    auto PlaceOf = [&](const Token &Next) {
      Line Start = Source.lineAt(Next.Text);
      return Location{"", Start.Number, Start.Column};
    };
    bool IsExpression = Statement.Kind == ItemKind::Expression;
    return {.FirstToken = PlaceOf(Statement.Code.front()),
            .LastToken = PlaceOf(Statement.Code.back()),
            .StatedFrom = Stated.Output.front().Number,
            .StatedTo = Stated.Output.back().Number,
            .ShowsValue = IsExpression && Statement.LacksSemicolon && !Stated.Wording.IsOnlyOutput,
            .IsDeclaration = !IsExpression && Statement.Kind != ItemKind::Statement,
            .Wording = Stated.Wording};
  }

  const BlockText &Source;
  std::vector<Token> Code;
};

} // namespace

bool definesMain(ArrayRef<Line> Code) {
  std::string Text = textOf(Code);
  if (!Text.contains("main"))
    return false;
  std::vector<Token> All = lex(Text);
  // Whatever stands before it, as macros are not expanded here.
  // A brace that ends a branch of an #if may share its partner with one in the next branch.
  auto EndsBranch = [&](size_t I) {
    return All[I].isDirective() && DirectiveParts(All[I].Text).Name.starts_with("el");
  };
  for (size_t I = 1; I + 1 < All.size(); I = EndsBranch(I + 1) ? I + 1 : skipBrackets(All, I))
    if (size_t After = skipBrackets(All, I + 1);
        All[I].is("main") && !All[I - 1].isAny({"::", ".", "->"}) && All[I + 1].is("(") &&
        After < All.size() &&
        (All[After].isAny({"{", "->"}) || All[After].isDirective() ||
         (All[After].isWord() && !All[After].Text.starts_with("__"))))
      return true;
  return false;
}

std::string conditionRound(ArrayRef<Step> Steps) {
  std::string Text;
  for (const Step &Part : Steps)
    Text += textOf(Part.Code);
  if (!Text.contains("endif"))
    return {};
  std::vector<Token> Code = lex(Text);
  Tokens All = Tokens(Code).drop_while([](const Token &Next) {
    return Next.isDirective() && DirectiveParts(Next.Text).isInclude();
  });
  int Depth = 0;
  for (const Token &Next : All) {
    StringRef Name = Next.isDirective() ? DirectiveParts(Next.Text).Name : "";
    Depth += Name.starts_with("if") - (Name == "endif");
    if ((Depth <= 0) != (&Next == &All.back()) || (Depth == 1 && Name.starts_with("el")))
      return {};
  }
  if (All.size() < 3 || !All.front().isDirective())
    return {};
  DirectiveParts Opening(All.front().Text);
  return Opening.Name == "if"
             ? Opening.Rest.str()
             : ((Opening.Name == "ifdef" ? "defined " : "!defined ") + Opening.macro()).str();
}

bool announcesCompileError(StringRef Prose) {
  static const RE2 Claim(R"((?i)(\bnot|n't|\bfails? to)\W+compile\W*$)", RE2::Latin1);
  // After "if that does not compile:" comes code that should.
  static const RE2 Condition(R"((?i)\b(if|when|unless|because|since|as|otherwise|above)\b)",
                             RE2::Latin1);
  return RE2::PartialMatch(Prose.str(), Claim) && !RE2::PartialMatch(Prose.str(), Condition);
}

std::vector<Step> readPlainBlock(ArrayRef<Line> Body, const Config &Settings) {
  Lines Code = withResultsAsCode(withoutOmittedLines(dedented(Body)), Settings.Markers,
                                 !Settings.Markers.empty() && definesMain(Body));
  BlockText Source(std::move(Code));
  std::vector<Step> Steps = PlainReader(Source).read(findClaims(Source, Settings));
  for (Step &Part : Steps)
    for (const Line &Row : Part.Code)
      if (Row.Text.contains(CommentAssertion))
        Part.AssertedLines.push_back(Row.Number);
  return Steps;
}

} // namespace docproof

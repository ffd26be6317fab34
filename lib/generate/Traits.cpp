#include "lib/generate/Traits.h"

#include "lib/generate/StandardHeaders.h"
#include "lib/support/Host.h"

namespace docproof {

/// A step that must not compile owns only itself: an error elsewhere is not the one it asks for.
static std::vector<LineRange> linesOwnedBy(const Unit &Owner, const Example &Subject,
                                           const Chunks &Code) {
  std::vector<LineRange> Ranges;
  if (!Owner.OnError.Rejection)
    Ranges.push_back({Subject.codeFile(), Owner.FirstLine, Owner.FirstLine});
  for (const Chunk &Part : Code) {
    if (Part.Code.empty() || (Owner.OnError.Rejection && &Part != &Code.back()))
      continue;
    bool HasEnding = Part.Source && !Part.Source->End.Written.empty();
    Ranges.push_back({Part.File.str(), Part.Code.front().Number,
                      (HasEnding ? Part.Source->End.Written : Part.Code).back().Number});
  }
  return Ranges;
}

static StringRef findUnknownTag(const Chunks &Code, const VisibleNames &Visible) {
  std::vector<Token> All;
  for (const Chunk &Part : Code)
    llvm::append_range(All, Part.All);
  for (size_t I = 1; I + 1 < All.size(); ++I) {
    StringRef Tag = All[I].Text;
    if (All[I - 1].isAny({"struct", "union", "enum"}) && All[I].isWord() && !isKeyword(Tag) &&
        !All[I + 1].isAny({":", "::", ";", "<", "final", "("}) &&
        !Visible.OuterWords.contains(Tag) && !isStandardName(Tag) &&
        !mentions(Tokens(All).take_front(I), Tag) && !mentionsRun(All, {Tag, "{"}))
      return Tag;
  }
  return {};
}

static void noteDirectives(const Chunk &Code, Unit &Into) {
  int Depth = 0;
  for (const Token &Next : Code.All) {
    Depth += Next.opens() - Next.closes();
    if (!Next.isDirective())
      continue;
    DirectiveParts Parts(Next.Text);
    bool IsNestedInclude = Depth > 0 && Parts.isInclude();
    Into.Caching.LooksForFiles |= IsNestedInclude || Parts.Name == "embed" ||
                                  Next.Text.contains("__has_include") ||
                                  Next.Text.contains("__has_embed");
    Into.Batching.NeedsOwnProgram |= IsNestedInclude || Parts.Name == "pragma";
    Into.Caching.SeesLines |= IsNestedInclude || Next.Text.contains("__LINE__");
  }
}

/// Whether a standard header could add a rival to a name that the project or the example declares,
/// or turn a condition.
static bool couldNoticeHeaders(const Script &Code, const VisibleNames &Visible) {
  auto MayGetRival = [&](StringRef Name, bool IsInExample) {
    uint8_t Levels = Visible.OuterWords.lookup(Name);
    // The project's own calls were bound before, unless they depend on an argument's namespace.
    return (IsInExample ? Levels & VisibleNames::ByUser || Code.Outside.contains(Name)
                        : Levels & VisibleNames::UsersFunction) &&
           !isKeyword(Name) &&
           ((Code.isCxx() && !(Levels & VisibleNames::InNamespaceBySystem) && isNameInStd(Name)) ||
            (IsInExample && !(Levels & VisibleNames::GlobalBySystem) &&
             (isStandardName(Name) || isInCLibrary(Name))));
  };
  for (const Expansion &Step : Code.Expansions)
    for (auto [Index, Next] : llvm::enumerate(Step.All))
      if (Next.isDirective() ? DirectiveParts(Next.Text).isConditional()
                             : Next.isWord() && Index + 1 < Step.All.size() &&
                                   Step.All[Index + 1].isAny({"(", "<"}) &&
                                   (Index == 0 || !Step.All[Index - 1].isAny({".", "->", "::"})) &&
                                   MayGetRival(Next.Text, true))
        return true;
  return llvm::any_of(Visible.CalledWords,
                      [&](StringRef Name) { return MayGetRival(Name, false); });
}

/// Whether a word that is in no header first comes up where it cannot be declared.
static bool usesUnseenName(const Script &Code, const VisibleNames &Visible) {
  llvm::DenseSet<StringRef> Mentioned;
  for (const Expansion &Step : Code.Expansions)
    for (auto [Index, Next] : llvm::enumerate(Step.All)) {
      if (!Next.isWord() || !Mentioned.insert(Next.Text).second ||
          Visible.Words.contains(Next.Text))
        continue;
      Tokens Before = Tokens(Step.All).take_front(Index);
      // After `std::` or a dot it may be in a standard header that is yet to be added.
      if (Before.size() > 1 && Before.back().is("::") && !Before.end()[-2].is("std") &&
          Visible.GlobalNamespaces.contains(Before.end()[-2].Text))
        Before = Before.drop_back(2);
      if ((Before.empty() || Before.back().isAny({";", "=", "(", "<<", "!", "return"})) &&
          !isKeyword(Next.Text) && !Visible.Macros.contains(Next.Text) &&
          !startsWithOneOf(Next.Text, {"_", "assert", "docproof", "std"}) &&
          !isStandardName(Next.Text) && !isNameInStd(Next.Text))
        return true;
    }
  return false;
}

Unit describeUnit(const Script &Code, const VisibleNames &Visible) {
  const Example &Subject = Code.Subject;
  const Compiler &With = Code.Base->Tools.With;
  Unit Result{.Base = Code.Base,
              .Id = Code.Id,
              .Refusal = Code.Refusal,
              .FirstLine = Subject.CodeFile.empty() ? Subject.Where.Line : 1};
  if (Code.Rejected) {
    Result.OnError.Rejection = Subject.Steps[*Code.Rejected].End;
    Result.OnError.UnknownTag = findUnknownTag(Code.Parts, Visible).str();
    Result.OnError.Authored = linesOwnedBy({.FirstLine = Result.FirstLine}, Subject, Code.Parts);
  }
  Result.Runs = !Code.Rejected && !Subject.Asks.CompileOnly;
  Result.OnError.MayBeFragment = Subject.IsPlain && !Code.Rejected;
  Result.Batching.IsTimed = Subject.Asks.MaxTime.has_value();
  // Plain blocks fail in so many ways that the rest would be compiled twice anyway.
  Result.Batching.MayLackName = Code.isCxx() && !Subject.IsPlain && !Code.Rejected &&
                                !Code.importsModules() && usesUnseenName(Code, Visible);
  Result.OnError.Written = linesOwnedBy(Result, Subject, Code.Parts);
  Result.Caching.SeesLines = Visible.SeesLines || With.needsLines() ||
                             With.hasFlag({"--coverage", "-fprofile"}) ||
                             Code.mentions({"__LINE__", "__builtin_LINE", "__builtin_COLUMN",
                                            "source_location", "stacktrace"});
  Result.Batching.NeedsOwnProgram =
      Code.mentions({"_Pragma", "asm", "__asm", "__asm__", "__COUNTER__"});
  Result.Caching.LooksForFiles =
      Visible.EmbedsFiles ||
      llvm::any_of(Code.Parts, [](const Chunk &Part) { return Part.Text.contains(".incbin"); });
  if (!Subject.standsAlone()) {
    Result.Prologue.StandardHeaders = standardHeadersFor(Code.Parts, With.Lang, Visible);
    Result.Batching.ShunsOtherHeaders = couldNoticeHeaders(Code, Visible);
    Result.Prologue.HasProperty = Code.isCxx() && Code.mentions({"forall", "Arbitrary", "assume"});
    Result.Prologue.Prints = Code.isCxx() && Code.mentions({"assert_eq"});
    Result.Prologue.HasOperators = llvm::any_of(Code.Items, [](const Item &Piece) {
      return Piece.IsOperator && Piece.Names.front().ends_with("<<");
    });
  } else if (Result.Runs && Subject.Steps.front().End.Type.starts_with("std::")) {
    // A program need not know the type of what it lets escape.
    Result.Prologue.StandardHeaders = {"<stdexcept>"};
  }
  for (const Chunk &Part : Code.Parts) {
    Result.Batching.Weight += Part.All.size();
    noteDirectives(Part, Result);
  }
  return Result;
}

} // namespace docproof

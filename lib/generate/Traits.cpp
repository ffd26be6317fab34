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
  for (const Chunk &Each : Code) {
    if (Each.Code.empty() || (Owner.OnError.Rejection && &Each != &Code.back()))
      continue;
    bool HasEnding = Each.Source && !Each.Source->End.Written.empty();
    Ranges.push_back({Each.File.str(), Each.Code.front().Number,
                      (HasEnding ? Each.Source->End.Written : Each.Code).back().Number});
  }
  return Ranges;
}

static StringRef findUnknownTag(const Chunks &Code, const VisibleNames &Seen) {
  std::vector<Token> All;
  for (const Chunk &Each : Code)
    llvm::append_range(All, Each.All);
  for (size_t I = 1; I + 1 < All.size(); ++I) {
    StringRef Tag = All[I].Text;
    if (All[I - 1].isAny({"struct", "union", "enum"}) && All[I].isWord() && !isKeyword(Tag) &&
        !All[I + 1].isAny({":", "::", ";", "<", "final", "("}) && !Seen.OuterWords.contains(Tag) &&
        !isStandardName(Tag) && !mentions(Tokens(All).take_front(I), Tag) &&
        !mentionsRun(All, {Tag, "{"}))
      return Tag;
  }
  return {};
}

static void noteDirectives(const Chunk &Code, Unit &Into) {
  int Depth = 0;
  for (const Token &Each : Code.All) {
    Depth += Each.opens() - Each.closes();
    if (!Each.isDirective())
      continue;
    DirectiveParts Parts(Each.Text);
    bool IsNestedInclude = Depth > 0 && Parts.isInclude();
    Into.Caching.LooksForFiles |= IsNestedInclude || Each.Text.contains("__has_include");
    Into.Batching.NeedsOwnProgram |= IsNestedInclude || Parts.Name == "pragma";
    Into.Caching.SeesLines |= IsNestedInclude || Each.Text.contains("__LINE__");
  }
}

/// Whether a standard header could add a rival to a name that the project or the example declares,
/// or turn a condition.
static bool couldNoticeHeaders(const Script &Code, const VisibleNames &Seen) {
  auto MayGetRival = [&](StringRef Name, bool IsInExample) {
    uint8_t Known = Seen.OuterWords.lookup(Name);
    // The project's own calls were bound before, unless they depend on an argument's namespace.
    return (IsInExample ? Known & VisibleNames::ByUser || Code.Outside.contains(Name)
                        : Known & VisibleNames::UsersFunction) &&
           !isKeyword(Name) &&
           ((Code.isCxx() && !(Known & VisibleNames::InNamespaceBySystem) && isNameInStd(Name)) ||
            (IsInExample && !(Known & VisibleNames::GlobalBySystem) &&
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
  return llvm::any_of(Seen.CalledWords, [&](StringRef Name) { return MayGetRival(Name, false); });
}

Unit describeUnit(const Script &Code, const VisibleNames &Seen) {
  const Example &Subject = Code.Subject;
  const Compiler &With = Code.Base->Tools.With;
  Unit Result{.Base = Code.Base,
              .Id = Code.Id,
              .Refusal = Code.Refusal,
              .FirstLine = Subject.CodeFile.empty() ? Subject.Where.Line : 1};
  if (Code.Rejected) {
    Result.OnError.Rejection = Subject.Steps[*Code.Rejected].End;
    Result.OnError.UnknownTag = findUnknownTag(Code.Code, Seen).str();
    Result.OnError.Authored = linesOwnedBy({.FirstLine = Result.FirstLine}, Subject, Code.Code);
  }
  Result.Runs = !Code.Rejected && !Subject.Asks.CompileOnly;
  Result.OnError.MayBeFragment = Subject.IsPlain && !Code.Rejected;
  Result.Batching.IsTimed = Subject.Asks.MaxTime.has_value();
  Result.OnError.Written = linesOwnedBy(Result, Subject, Code.Code);
  Result.Caching.SeesLines = Seen.SeesLines || With.needsLines() ||
                             With.hasFlag({"--coverage", "-fprofile"}) ||
                             Code.mentions({"__LINE__", "__builtin_LINE", "__builtin_COLUMN",
                                            "source_location", "stacktrace"});
  Result.Batching.NeedsOwnProgram =
      Code.mentions({"_Pragma", "asm", "__asm", "__asm__", "__COUNTER__"});
  Result.Caching.LooksForFiles = Seen.EmbedsFiles || llvm::any_of(Code.Code, [](const Chunk &Each) {
                                   return StringRef(Each.Text).contains(".incbin");
                                 });
  if (!Subject.standsAlone()) {
    Result.Prologue.StandardHeaders = standardHeadersFor(Code.Code, With.Lang, Seen);
    Result.Batching.ShunsOtherHeaders = couldNoticeHeaders(Code, Seen);
    Result.Prologue.HasProperty = Code.isCxx() && Code.mentions({"forall", "Arbitrary", "assume"});
    Result.Prologue.Prints = Code.isCxx() && Code.mentions({"assert_eq"});
    Result.Prologue.HasOperators = llvm::any_of(Code.Items, [](const Item &Each) {
      return Each.IsOperator && Each.Names.front().ends_with("<<");
    });
  }
  for (const Chunk &Each : Code.Code) {
    Result.Batching.Weight += Each.All.size();
    noteDirectives(Each, Result);
  }
  return Result;
}

} // namespace docproof

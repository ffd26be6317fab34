#include "lib/generate/Traits.h"

#include "lib/generate/StandardHeaders.h"

namespace docproof {

static bool maySeeItsLine(const Token &Each, const Preprocessed &Seen) {
  // Any macro may expand to __LINE__.
  return Each.isDirective() || Each.Text.starts_with("__") ||
         Each.isAny({"source_location", "stacktrace"}) ||
         (Each.isWord() && !Each.is("assert") && Seen.Macros.contains(Each.Text));
}

static bool looksForFiles(const Item &Code) {
  return llvm::any_of(Code.Code, [&](const Token &Each) {
    return Each.isDirective() &&
           (Each.Text.contains("__has_include") ||
            (Code.Kind != Item::Form::Directive && DirectiveParts(Each.Text).isInclude()));
  });
}

/// A step that must not compile owns only itself: an error elsewhere is not the one it asks for.
static std::vector<LineRange> linesOwnedBy(const Unit &Owner, const Example &Subject,
                                           const Chunks &Code) {
  std::vector<LineRange> Ranges;
  if (!Owner.Rejection)
    Ranges.push_back({Subject.codeFile(), Owner.FirstLine, Owner.FirstLine});
  for (const Chunk &Each : Code) {
    if (Each.Code.empty() || (Owner.Rejection && &Each != &Code.back()))
      continue;
    bool HasEnding = Each.Source && !Each.Source->End.Written.empty();
    Ranges.push_back({Each.File.str(), Each.Code.front().Number,
                      (HasEnding ? Each.Source->End.Written : Each.Code).back().Number});
  }
  return Ranges;
}

static StringRef findUnknownTag(const Chunks &Code, const Preprocessed &Seen) {
  Tokens Last = Code.back().All;
  for (size_t I = 1; I + 1 < Last.size(); ++I) {
    StringRef Tag = Last[I].Text;
    if (Last[I - 1].isAny({"struct", "union", "enum"}) && Last[I].isWord() && !isKeyword(Tag) &&
        !Last[I + 1].isAny({"{", ":", "::", ";", "<", "final"}) && !Seen.OuterWords.contains(Tag) &&
        !isStandardName(Tag) && !mentions(Last.take_front(I), Tag) &&
        llvm::none_of(llvm::drop_end(Code),
                      [&](const Chunk &Earlier) { return mentions(Earlier.All, Tag); }))
      return Tag;
  }
  return {};
}

void describeUnit(Unit &Into, const Example &Subject, const Chunks &Code,
                  const Preprocessed &Seen) {
  const Compiler &With = Into.Base->Tools.With;
  Into.Runs = !Into.Rejection && !Subject.Asks.CompileOnly;
  Into.IsTimed = Subject.Asks.MaxTime.has_value();
  Into.SeesLines = Seen.SeesLines || With.hasFlag({"-fsanitize", "--coverage", "-fprofile"});
  Into.Written = linesOwnedBy(Into, Subject, Code);
  if (Into.Rejection)
    Into.UnknownTag = findUnknownTag(Code, Seen).str();
  if (!Subject.standsAlone())
    Into.StandardHeaders = standardHeadersFor(Code, With.Lang, Seen);
  bool HasRuntime = With.Lang == Language::Cxx && !Subject.standsAlone();
  for (const Chunk &Each : Code) {
    Into.Weight += Each.All.size();
    Into.LooksForFiles |= llvm::any_of(Each.Items, looksForFiles);
    for (const Token &Word : Each.All) {
      Into.HasProperty |= HasRuntime && Word.isAny({"forall", "Arbitrary", "assume"});
      Into.Prints |= HasRuntime && Word.Text.contains("assert_eq");
      Into.SeesLines |= maySeeItsLine(Word, Seen);
    }
  }
}

} // namespace docproof

#include "lib/extract/Claims.h"

#include "lib/extract/Results.h"
#include "lib/syntax/Tokens.h"

namespace docproof {
namespace {

MarkerWording wordingOf(StringRef Marker) {
  bool IsWord = !Marker.empty() && llvm::isAlpha(Marker.back());
  return {IsWord,
          IsWord && llvm::none_of(std::array{"returns", "yields", "gives"}, [&](StringRef Word) {
            return Marker.ends_with_insensitive(Word);
          })};
}

class ClaimFinder {
public:
  ClaimFinder(const BlockText &Source, const Config &Settings)
      : Source(Source), Markers(Settings.Markers), Labels(Settings.OutputLabels) {
    Markers.emplace_back(OwnMarker);
    Labels.emplace_back("Output");
  }

  std::vector<Claim> find() const {
    std::vector<Claim> Claims;
    // The line on which a comment would continue an `// Output:`, or a marker that has no text.
    unsigned Continued = 0;
    for (const Token &Next : lexWithComments(Source.Text)) {
      StringRef Words = Next.Text;
      unsigned Number = Source.Table.lineOf(Words.begin());
      bool Continues = std::exchange(Continued, 0) == Number;
      if (Next.isComment() && Words.consume_front("/*") && Words.consume_back("*/"))
        addBlockClaim(Words, Claims);
      if (!Next.isComment() || !Next.Text.starts_with("//"))
        continue;
      Words = Words.drop_front(2);
      StringRef Rest = (Continues ? Words : wordsOfComment(Next.Text)).ltrim();
      // A line of an `Output:` is text, however it starts.
      StringRef Marker = Continues && !Claims.back().IsMarker ? "" : takeMarker(Rest, Markers);
      if (!Marker.empty() || takeLabel(Rest)) {
        Claims.push_back({Words.begin(),
                          Words.begin(),
                          {Source.lineAt(Rest.ltrim())},
                          !Marker.empty(),
                          wordingOf(Marker)});
        Continued = Marker.empty() || Rest.trim().empty() ? Number + 1 : 0;
      } else if (Continues && !Rest.starts_with("docproof:")) {
        Lines &Output = Claims.back().Output;
        if (Output.size() == 1 && Output.front().Number + 1 == Source.lineAt(Words).Number &&
            Output.front().isBlank())
          Output.clear();
        Words.consume_front(" ");
        Output.push_back(Source.lineAt(Words));
        Claims.back().LastPlace = Words.begin();
        Continued = Number + 1;
      }
    }
    return Claims;
  }

private:
  bool takeLabel(StringRef &Comment) const {
    return llvm::any_of(Labels, [&](StringRef Label) {
      StringRef Rest = Comment;
      bool IsThere = Rest.consume_front_insensitive(Label.rtrim(':')) && Rest.consume_front(":") &&
                     !Rest.starts_with(":");
      Comment = IsThere ? Rest : Comment;
      return IsThere;
    });
  }

  /// \p Words are what stands between `/*` and `*/`.
  void addBlockClaim(StringRef Words, std::vector<Claim> &Into) const {
    StringRef Rest = Words.ltrim(" \t\n*");
    if (!takeLabel(Rest))
      return;
    Lines Output = Source.slice(Rest.ltrim(" \t").begin(), Rest.end());
    auto Later = llvm::drop_begin(Output);
    if (llvm::all_of(Later, [](const Line &Row) {
          return Row.isBlank() || Row.trimmed() == "*" || Row.trimmed().starts_with("* ");
        }))
      for (Line &Row : Later)
        Row = Row.from(Row.indent() + 2);
    Into.push_back({Words.begin(), Words.end(), Output});
  }

  const BlockText &Source;
  Strings Markers;
  Strings Labels;
};

} // namespace

Line BlockText::lineAt(StringRef Part) const {
  const Line &Holder = Body[std::min<size_t>(Table.lineOf(Part.begin()), Body.size()) - 1];
  return {Part.str(), Holder.Number, Holder.Column + Table.columnOf(Part.begin()) - 1};
}

Lines BlockText::slice(const char *Begin, const char *End) const {
  Lines Part;
  for (unsigned N = Table.lineOf(Begin); N <= Table.lineOf(End); ++N) {
    const char *From = std::max(Begin, Table.line(N).begin());
    const char *To = std::max(From, std::min(End, Table.line(N).end()));
    Part.push_back(lineAt(StringRef(From, To - From)));
  }
  return Part;
}

std::vector<Claim> findClaims(const BlockText &Source, const Config &Settings) {
  return ClaimFinder(Source, Settings).find();
}

} // namespace docproof

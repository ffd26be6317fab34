#include "lib/report/Rewrite.h"

#include "lib/run/Mismatch.h"

namespace docproof {
namespace {

constexpr StringRef MarginCharacters = " \t/*!>";

Strings linesOf(StringRef Text, bool KeepsBlanks, bool IsExact) {
  Strings All;
  Text = IsExact ? Text.drop_back(Text.ends_with("\n")) : Text.rtrim().ltrim('\n');
  if (!Text.empty())
    for (StringRef Row : llvm::split(Text, '\n'))
      if (KeepsBlanks || !Row.trim().empty())
        All.push_back((IsExact ? Row : Row.rtrim()).str());
  return All;
}

/// Keeps the wildcards and the `ans =` of \p Old.
Strings newOutput(const Step &Claim, Lines Old, const Difference &Cause) {
  bool IsExact = Claim.Comparison.Exact;
  if (meetsExpectation(Claim, Cause.Actual))
    return linesOf(textOf(Old), true, IsExact);
  auto Label = llvm::find_if(llvm::reverse(Old), [&](const Line &Row) {
    return Cause.Actual.showedValue() && Row.trimmed().starts_with("ans =");
  });
  size_t ValueLines = Label - Old.rbegin() + 1;
  bool IsLabelled = Label != Old.rend();
  bool StandsAlone = IsLabelled && Label->trimmed() == "ans =" && ValueLines > 1;
  bool ComesFirst = ValueLines == Old.size();
  Strings New = linesOf(matchers::revise(IsLabelled ? withoutAns(textOf(Old)) : textOf(Old),
                                         Cause.Actual.Output, Claim.Comparison, Cause.Actual.Roles),
                        Claim.Stated != Notation::Bare, IsExact);
  if (!IsLabelled || New.empty())
    return New;
  auto Value =
      ComesFirst
          ? New.begin()
          : New.end() - static_cast<ptrdiff_t>(std::min(ValueLines - StandsAlone, New.size()));
  Value->insert(0, StandsAlone ? Old.back().Text.substr(0, Old.back().indent()) : "ans = ");
  if (StandsAlone)
    New.insert(Value, "ans =");
  return New;
}

/// How many of \p New each of \p Runs gets. Nothing if that would be a guess.
std::optional<std::vector<size_t>> shareOut(ArrayRef<ArrayRef<Line>> Runs, const Strings &New) {
  std::vector<size_t> Shares(Runs.size());
  std::vector<std::pair<StringRef, size_t>> Written;
  for (auto [Index, Run] : llvm::enumerate(Runs))
    for (const Line &Row : Run)
      if (!Row.isBlank()) {
        Written.emplace_back(Row.trimmed(), Index);
        ++Shares[Index];
      }
  if (Written.size() == New.size())
    return Shares;
  auto IsKept = [](const auto &Was, StringRef Now) { return Was.first == Now.trim(); };
  size_t Head = std::ranges::mismatch(Written, New, IsKept).in1 - Written.begin();
  size_t Tail =
      std::mismatch(Written.rbegin(), Written.rend(), New.rbegin(), New.rend(), IsKept).first -
      Written.rbegin();
  Tail = std::min(Tail, std::min(Written.size(), New.size()) - Head);
  // Lines that are only added may go with either neighbour.
  bool IsAddition = Head + Tail == Written.size();
  size_t First = IsAddition ? (Head ? Written[Head - 1].second : 0) : Written[Head].second;
  size_t Last = IsAddition ? (Tail ? Written[Head].second : Runs.size() - 1)
                           : Written.rbegin()[static_cast<ptrdiff_t>(Tail)].second;
  if (First != Last)
    return std::nullopt;
  Shares[First] += New.size() - Written.size();
  return Shares;
}

class Editor {
public:
  Editor(const Document &File, const LineTable &Table) : File(File), Table(Table) {}

  std::optional<Edit> rewrite(const Step &Claim, const Difference &Cause) const {
    Edit Change;
    Lines Old = Claim.Output;
    while (!Old.empty() && Old.back().isBlank() && Claim.Stated != Notation::Comment)
      Old.pop_back();
    Strings New = newOutput(Claim, Old, Cause);
    if (Cause.Message) {
      llvm::append_range(Old, Claim.End.Written);
      llvm::append_range(New,
                         linesOf("throws " + Claim.End.Type + ": " +
                                     matchers::revise(Claim.End.Text.value_or(""), *Cause.Message),
                                 false, false));
    }
    for (const Line &Row : Old)
      if (!llvm::is_contained(New, StringRef(Row.Text).rtrim()))
        Change.Removed.push_back(Row.Text);
    for (const std::string &Row : New)
      if (llvm::none_of(Old, [&](const Line &Was) { return StringRef(Was.Text).rtrim() == Row; }))
        Change.Added.push_back(Row);

    std::vector<Edit> Parts = replaceEachRun(Claim, Old, New);
    if (Parts.empty())
      return std::nullopt;
    Change.Offset = Parts.front().Offset;
    Change.Length = Parts.back().Offset + Parts.back().Length - Change.Offset;
    for (Edit &Revision : Parts)
      Revision.Offset -= Change.Offset;
    Change.Text = applyEdits(StringRef(File.Text).substr(Change.Offset, Change.Length), Parts);
    return Change;
  }

private:
  /// A block may state its output in several places, with code between them. Empty if the lines
  /// cannot be shared out.
  std::vector<Edit> replaceEachRun(const Step &Claim, ArrayRef<Line> Old,
                                   const Strings &New) const {
    std::vector<ArrayRef<Line>> Runs;
    do {
      size_t End = std::min<size_t>(1, Old.size());
      while (End < Old.size() && Old[End].Number == Old[End - 1].Number + 1 &&
             (!isInline(Claim, Old[End]) || continuesMarker(Old[End])))
        ++End;
      Runs.push_back(Old.take_front(End));
      Old = Old.drop_front(End);
    } while (!Old.empty());
    std::vector<Edit> Parts;
    ArrayRef<std::string> Rest = New;
    for (auto [Run, Share] : llvm::zip(Runs, shareOut(Runs, New).value_or(std::vector<size_t>()))) {
      Parts.push_back(replace(Claim, Run, Rest.take_front(Share)));
      Rest = Rest.drop_front(Share);
    }
    return Parts;
  }

  /// The marker that \p Text follows, if any.
  StringRef markerBefore(const Line &Text) const {
    StringRef Before = marginBefore(Text).rsplit("//").second.trim();
    return llvm::is_contained(File.Settings->Markers, Before) ? Before : "";
  }

  /// Whether \p Text follows a marker that has no code before it.
  bool continuesMarker(const Line &Text) const {
    return !markerBefore(Text).empty() &&
           marginBefore(Text).rsplit("//").first.trim(MarginCharacters).empty();
  }

  /// Whether \p Text is on the line of its `// Output:` or marker.
  bool isInline(const Step &Claim, const Line &Text) const {
    return Claim.Stated == Notation::Comment && !marginBefore(Text).rtrim().ends_with("//");
  }

  /// From the end of the text before \p Old to the end of its own.
  Edit replace(const Step &Claim, ArrayRef<Line> Old, ArrayRef<std::string> New) const {
    Edit Change;
    const Line &First = Old.empty() ? Claim.Anchor : Old.front();
    std::string Margin = marginOf(Claim, Old);
    bool IsInline = !Old.empty() && isInline(Claim, First);
    const char *Begin = IsInline ? marginBefore(First).rtrim().end() : endBefore(Claim, Old);
    const char *End = Old.empty() ? Begin : std::max(Begin, endOf(Old.back()));
    StringRef LineEnd = lineEndAt(First.Number);
    for (const std::string &Row : New)
      Change.Text +=
          IsInline && &Row == New.data()
              ? " " + Row
              : (LineEnd + (Row.empty() ? StringRef(Margin).rtrim() : Margin) + Row).str();
    Change.Offset = Begin - File.Text.data();
    Change.Length = End - Begin;
    return Change;
  }

  StringRef marginBefore(const Line &Text) const {
    return Table.line(Text.Number).take_front(Text.Column - 1);
  }

  const char *endOf(const Line &Text) const {
    return Table.line(Text.Number).take_front(Text.Column - 1 + Text.Text.size()).rtrim().end();
  }

  const char *endBefore(const Step &Claim, ArrayRef<Line> Old) const {
    if (!Old.empty())
      return Table.line(Old.front().Number - 1).end();
    const Line &Last = Claim.Code.back();
    StringRef Whole = Table.line(Claim.Anchor.Number);
    // The comment may end on the line of the code.
    bool EndsComment =
        Last.Number == Claim.Anchor.Number && Last.Column - 1 + Last.Text.size() < Whole.size();
    return EndsComment ? endOf(Last) : Whole.end();
  }

  StringRef lineEndAt(unsigned Number) const {
    for (unsigned Nearby : {Number, Number - 1})
      if (StringRef After(Table.line(Nearby).end()); Nearby > 0 && !After.empty())
        return After.take_front(After.starts_with("\r\n") ? 2 : 1);
    return "\n";
  }

  /// What starts each new line.
  std::string marginOf(const Step &Claim, ArrayRef<Line> Old) const {
    if (Claim.Stated == Notation::Comment) {
      // The comment that states it may follow code on its line.
      const Line &Stated = Old.empty() ? Claim.Anchor : Old.back();
      StringRef Before = marginBefore(Stated);
      Before = Before.take_front(Before.rfind("//"));
      StringRef Marker = markerBefore(Stated);
      return (Before.take_front(Before.find_first_not_of(MarginCharacters)) + "// " + Marker +
              (Marker.empty() ? "" : " "))
          .str();
    }
    for (const Line &Row : Old)
      if (!Row.isBlank())
        return marginBefore(Row).str();
    bool IsPrompt = Claim.Anchor.Number == Claim.Code.back().Number;
    StringRef Before = Table.line(IsPrompt ? Claim.Code.front().Number : Claim.Anchor.Number)
                           .take_front(Claim.Anchor.Column - 1);
    Before.consume_front("\xef\xbb\xbf");
    std::string Margin = Before.str();
    // On the first line of a comment, code and the opener give way to spaces.
    size_t Opener = std::min(Margin.find("/*"), Margin.find("//"));
    if (Opener == std::string::npos)
      return Margin;
    bool IsBlock = Margin[Opener + 1] == '*';
    for (size_t I = 0; I < (IsBlock ? Margin.size() : Opener); ++I)
      Margin[I] = Margin[I] == '\t' ? '\t' : ' ';
    if (IsBlock && Table.line(Claim.Anchor.Number + 1).ltrim().starts_with("*"))
      Margin[Opener + 1] = '*';
    return Margin;
  }

  const Document &File;
  const LineTable &Table;
};

} // namespace

std::optional<Edit> rewriteExpectation(const Document &File, const LineTable &Table,
                                       const Step &Claim, const Difference &Cause) {
  return Editor(File, Table).rewrite(Claim, Cause);
}

std::string applyEdits(StringRef Text, ArrayRef<Edit> Edits) {
  std::string Result;
  size_t Copied = 0;
  for (const Edit &Change : Edits) {
    Result.append(Text.slice(Copied, Change.Offset)).append(Change.Text);
    Copied = Change.Offset + Change.Length;
  }
  return Result.append(Text.substr(Copied));
}

} // namespace docproof

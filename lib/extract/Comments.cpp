#include "lib/extract/Comments.h"

#include "lib/syntax/Tokens.h"

namespace docproof {
namespace {

/// `//`, `///`, `//!<`, `/*`, `/**<` and so on.
StringRef openerOf(StringRef Raw) {
  bool IsMarked = Raw != "/**/" && startsWithOneOf(Raw, {"///", "//!", "/**", "/*!"});
  size_t Length = std::max<size_t>(IsMarked ? 3 : 2, Raw.size() - Raw.ltrim('/').size());
  return Raw.take_front(Length + (IsMarked && Raw.substr(3, 1) == "<"));
}

bool isDocumentation(const Token &Raw) { return openerOf(Raw.Text).size() > 2; }

bool looksBack(const Token &Raw) { return openerOf(Raw.Text).ends_with("<"); }

/// The length of the stars that start \p Text as a margin would.
size_t starMargin(StringRef Text) {
  size_t Stars = Text.take_while([](char C) { return C == '*'; }).size();
  bool IsAlone = Text.substr(Stars, 1).trim().empty();
  return Stars == 1 || (Stars == 2 && IsAlone) ? Stars : 0;
}

void removeStarMargin(llvm::MutableArrayRef<Line> Rest) {
  auto Starred =
      llvm::count_if(Rest, [](const Line &Row) { return starMargin(Row.trimmed()) > 0; });
  auto Written = llvm::count_if(Rest, [](const Line &Row) { return !Row.isBlank(); });
  // `*p` starts a line of a starless comment too, but `* ` rarely does.
  bool HasSpacedStar = llvm::any_of(Rest, [](const Line &Row) {
    StringRef Text = Row.trimmed();
    return starMargin(Text) && Text.ltrim('*').take_front().trim(" \t>").empty();
  });
  if (!HasSpacedStar || Starred * 2 <= Written)
    return;
  for (Line &Row : Rest)
    if (size_t Stars = starMargin(Row.trimmed()))
      Row = Row.from(Row.indent() + Stars);
}

/// Blanks a row of stars that comes before any text. It only frames the comment.
void removeBanner(auto &&Text) {
  auto Row = llvm::find_if(Text, [](const Line &Row) {
    return !Row.trimmed().ltrim("* ").empty() || Row.trimmed().contains("**");
  });
  if (Row != Text.end() && Row->trimmed().ltrim("* ").empty() && Row->trimmed().contains("*****"))
    Row->Text.clear();
}

class CommentFinder {
public:
  explicit CommentFinder(const std::string &Source) : All(lexWithComments(Source)), Table(Source) {
    for (const Token &Next : All) {
      if (!Next.isDirective())
        continue;
      DirectiveParts Parts(Next.Text);
      if (Parts.isConditional())
        Conditionals.push_back(firstLine(Next));
      HasLineDirective |= Parts.Name == "line";
    }
  }

  void find(llvm::function_ref<void(Comment)> Visit) const {
    std::vector<unsigned> Braces{0};
    // How many braces were open before that of the function that the scan is in.
    std::optional<size_t> FunctionDepth;
    // Kept from one comment to the next, so that a long run of them is crossed once.
    CodeAround Neighbours;
    for (size_t I = 0; I < All.size();) {
      size_t Begin = I++;
      if (!FunctionDepth && All[Begin].is("{") &&
          All[Neighbours.Before].isAny({")", "const", "noexcept", "override"}))
        FunctionDepth = Braces.size();
      // The brace of `extern "C"` belongs to no declaration.
      if (All[Begin].is("{"))
        Braces.push_back(
            Begin > 0 && All[Begin - 1].Kind == TokenKind::Literal ? 0 : firstLine(All[Begin]));
      else if (All[Begin].is("}") && Braces.size() > 1)
        Braces.pop_back();
      if (FunctionDepth == Braces.size())
        FunctionDepth.reset();
      if (!All[Begin].isComment())
        Neighbours.Before = Begin;
      if (!All[Begin].isComment() || (!startsLine(Begin) && !isDocumentation(All[Begin])))
        continue;
      while (I < All.size() && continuesComment(I))
        ++I;
      Neighbours.After = skipAdjoiningComments(std::max(Neighbours.After, I));
      Visit({.Text = textOf(Tokens(All).slice(Begin, I - Begin)),
             .Place = attach(Begin, I, Neighbours, Braces.back()),
             .IsDocumentation = isDocumentation(All[Begin]),
             .IsInFunction = FunctionDepth.has_value()});
    }
  }

private:
  /// The indices of the tokens on either side of a run of comments.
  struct CodeAround {
    size_t Before = 0;
    size_t After = 0;
  };

  size_t skipAdjoiningComments(size_t I) const {
    while (I < All.size() && All[I].isComment() && firstLine(All[I]) <= lastLine(All[I - 1]) + 1)
      ++I;
    return I;
  }

  unsigned firstLine(const Token &T) const { return Table.lineOf(T.Text.begin()); }
  unsigned lastLine(const Token &T) const { return Table.lineOf(T.Text.end() - 1); }
  bool startsLine(size_t I) const { return I == 0 || lastLine(All[I - 1]) < firstLine(All[I]); }

  bool continuesComment(size_t I) const {
    const Token &Before = All[I - 1];
    return All[I].isComment() && Before.Text.starts_with("//") &&
           firstLine(All[I]) == lastLine(Before) + 1 &&
           (openerOf(All[I].Text) == openerOf(Before.Text) ||
            (openerOf(All[I].Text) == openerOf(Before.Text).rtrim('<') &&
             Table.columnOf(All[I].Text.begin()) == Table.columnOf(Before.Text.begin())));
  }

  Lines textOf(Tokens Run) const {
    bool IsBlock = Run.front().Text.starts_with("/*");
    StringRef Opener = openerOf(Run.front().Text);
    const char *Begin = Run.front().Text.begin();
    const char *End = Run.back().Text.end() - (IsBlock ? 2 : 0);
    Lines Text;
    for (unsigned N = firstLine(Run.front()); N <= lastLine(Run.back()); ++N) {
      StringRef Whole = Table.line(N);
      const char *From = std::max(Whole.begin(), Begin);
      const char *To = std::max(From, std::min(Whole.end(), End));
      Line Raw{{From, To}, N, static_cast<unsigned>(From - Whole.begin() + 1)};
      if (Text.empty())
        Raw = Raw.from(Opener.size());
      else if (!IsBlock && Raw.trimmed().starts_with("//"))
        Raw = Raw.from(Raw.indent() + openerOf(Raw.trimmed()).size());
      Text.push_back(std::move(Raw));
    }
    if (IsBlock) {
      // Stars that touch the opener or the closer belong to the frame.
      Text.front() = Text.front().from(Text.front().Text.find_first_not_of('*'));
      Text.back().Text.resize(StringRef(Text.back().Text).rtrim('*').size());
    }
    removeBanner(Text);
    removeBanner(llvm::reverse(Text));
    if (IsBlock)
      removeStarMargin(llvm::MutableArrayRef(Text).drop_front());
    return Text;
  }

  Attachment attach(size_t Begin, size_t End, CodeAround Neighbours, unsigned BraceLine) const {
    Attachment Place{.CommentLine = firstLine(All[Begin]), .BraceLine = BraceLine};
    if (!HasLineDirective) {
      auto After = llvm::upper_bound(Conditionals, Place.CommentLine);
      Place.RegionBegin = After == Conditionals.begin() ? 0 : After[-1];
      Place.RegionEnd = After == Conditionals.end() ? 0 : *After;
    }
    if (looksBack(All[Begin]))
      attachBackward(Neighbours.Before, Place);
    else if (!isAboutFile(Begin, End))
      attachForward(Neighbours.After, Place);
    return Place;
  }

  bool isAboutFile(size_t Begin, size_t End) const {
    StringRef Raw = spelling(Tokens(All).slice(Begin, End - Begin));
    return Raw.contains("@file") || Raw.contains("\\file");
  }

  void attachToMacro(const Token &Definition, Attachment &Place) const {
    Place.Macro = DirectiveParts(Definition.Text).macro().str();
    Place.MacroLine = firstLine(Definition);
  }

  void attachBackward(size_t I, Attachment &Place) const {
    if (All[I].isDirective() && DirectiveParts(All[I].Text).Name == "define")
      attachToMacro(All[I], Place);
    else
      Place.FirstLine = Place.LastLine = firstLine(All[I]);
  }

  void attachForward(size_t I, Attachment &Place) const {
    StringRef Guard;
    for (; I < All.size() && (All[I].isComment() || All[I].isDirective()); ++I) {
      if (All[I].isComment()) {
        if (firstLine(All[I]) > lastLine(All[I - 1]) + 1)
          return;
        continue;
      }
      DirectiveParts Parts(All[I].Text);
      if (Parts.Name == "define" && Parts.Rest != Guard)
        attachToMacro(All[I], Place);
      if (!Parts.Name.starts_with("if"))
        return;
      Guard = Parts.macro();
    }
    if (I == All.size() || All[I].is("}"))
      return;
    Place.FirstLine = firstLine(All[I]);
    constexpr size_t LongestHead = 500;
    size_t Limit = std::min(All.size() - 1, I + LongestHead);
    while (I < Limit && !All[I].isAny({";", "{", "}"}))
      ++I;
    Place.LastLine = firstLine(All[I]);
  }

  std::vector<Token> All;
  LineTable Table;
  std::vector<unsigned> Conditionals;
  /// The preprocessor's line numbers are then not the file's.
  bool HasLineDirective = false;
};

} // namespace

void forEachComment(const std::string &Source, llvm::function_ref<void(Comment)> Visit) {
  CommentFinder(Source).find(Visit);
}

} // namespace docproof

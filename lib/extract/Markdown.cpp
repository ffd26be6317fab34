#include "lib/extract/Markdown.h"

#include "lib/extract/Doxygen.h"
#include "lib/extract/Inclusions.h"
#include "lib/extract/Rst.h"
#include "lib/support/LineTable.h"

#include <cmark.h>
#include <re2/re2.h>

namespace docproof {
namespace {

template <typename Visitor> void walk(cmark_node *Root, Visitor Visit) {
  std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)> Walk(cmark_iter_new(Root),
                                                               cmark_iter_free);
  for (auto Event = cmark_iter_next(Walk.get()); Event != CMARK_EVENT_DONE;
       Event = cmark_iter_next(Walk.get()))
    if (Event == CMARK_EVENT_ENTER)
      Visit(cmark_iter_get_node(Walk.get()));
}

std::string plainText(cmark_node *Parent) {
  std::string Text;
  walk(Parent, [&](cmark_node *Node) {
    cmark_node_type Type = cmark_node_get_type(Node);
    if (Type == CMARK_NODE_TEXT || Type == CMARK_NODE_CODE)
      Text += cmark_node_get_literal(Node);
    else if (Type == CMARK_NODE_SOFTBREAK || Type == CMARK_NODE_LINEBREAK)
      Text += '\n';
  });
  return Text;
}

/// Blanks YAML front matter, whose last line would read as a heading.
std::string withoutFrontMatter(StringRef Source) {
  std::string Text = Source.str();
  Source.consume_front("\xef\xbb\xbf");
  size_t End = Source.find("\n---");
  StringRef Matter = Source.take_front(End);
  if (Source.split('\n').first.rtrim() != "---" || End == StringRef::npos ||
      Matter.contains("```") || Matter.contains(">>"))
    return Text;
  auto Begin = Text.end() - static_cast<ptrdiff_t>(Source.size());
  std::replace_if(
      Begin, Begin + static_cast<ptrdiff_t>(End) + 4, [](char C) { return C != '\n' && C != '\r'; },
      ' ');
  return Text;
}

constexpr StringRef ListItem = "-   x";

/// MkDocs indents the body of `!!! note` and of `=== "Tab"`, where CommonMark would see code. As a
/// list item of the same width, the body is read as Markdown.
void openAdmonitions(std::string &Text) {
  static const RE2 Opener(
      R"((?m)(?:^|\r)(?:\xef\xbb\xbf)? *(!!!|\?\?\?\+?|===[+!]{0,2})(?: ?\w\w| +"))"
      R"([^\r\n]*[\r\n]\s*?(?:    |\t))",
      RE2::Latin1);
  re2::StringPiece Marker;
  for (re2::StringPiece Rest(Text); RE2::PartialMatch(Rest, Opener, &Marker);
       Rest.remove_prefix(Marker.end() - Rest.begin()))
    std::ranges::copy(ListItem, Text.begin() + (Marker.data() - Text.data()));
}

/// Longer than any fence that a block holds.
constexpr StringRef CommandFence = "~~~~~~~~~~~~~";

/// Makes fences of Doxygen's `@code` and `@endcode`, and takes away those of MyST's directives that
/// hold more Markdown.
std::string withPlainFences(const std::string &Text) {
  static const RE2 Fence(R"(^\s*(?:[-*+] +|\d+[.)] +)?(`{3,}|~{3,})\s*(?:\{([\w:-]+)\})?([^`]*)$)",
                         RE2::Latin1);
  static const RE2 Opener(R"((\s*)[@\\]code(\{[^}]*\})?\s*)", RE2::Latin1);
  static const RE2 Closer(R"((\s*)[@\\]endcode\s*)", RE2::Latin1);
  static const RE2 Container(
      "\\w+:[\\w:-]+|version(added|changed|removed)|deprecated|note|tip|hint|warning|important|"
      "caution|attention|danger|error|seealso|"
      "admonition|dropdown|toggle|card|topic|sidebar|margin|container|only|(group-)?tabs?|tab-(set|"
      "item)|grid(-item)?(-card)?");
  if (llvm::none_of(std::array{"@code", "\\code", "`{", "~{"},
                    [&](StringRef Sign) { return Text.contains(Sign); }))
    return Text;
  std::string Result;
  std::string InCode;
  Strings Containers;
  for (Line &Row : linesOf(Text)) {
    std::string Delimiter, Name, Rest;
    bool IsFence = RE2::PartialMatch(Row.Text, Fence, &Delimiter, &Name, &Rest);
    auto Closes = [&](StringRef Open) {
      return IsFence && Delimiter.starts_with(Open) && Name.empty() &&
             StringRef(Rest).trim().empty();
    };
    if (InCode == CommandFence && RE2::FullMatch(Row.Text, Closer, &Rest)) {
      Row.Text = Rest + std::exchange(InCode, {});
    } else if (!InCode.empty()) {
      InCode = Closes(InCode) ? "" : InCode;
    } else if (!Containers.empty() && Closes(Containers.back())) {
      Containers.pop_back();
      Row.Text.clear();
    } else if (IsFence && RE2::FullMatch(Name, Container)) {
      Containers.push_back(Delimiter);
      Row.Text.clear();
    } else if (IsFence) {
      InCode = Delimiter;
    } else if (RE2::FullMatch(Row.Text, Opener, &Rest, &Name)) {
      InCode = CommandFence;
      Row.Text = Rest.append(InCode).append(Name);
    }
    Result.append(Row.Text).push_back('\n');
  }
  return Result;
}

class BlockCollector {
public:
  BlockCollector(StringRef Source, StringRef Parsed, BlockList &Into)
      : Table(Source), Rewritten(Parsed), Into(Into) {}

  void visit(cmark_node *Node) {
    switch (cmark_node_get_type(Node)) {
    case CMARK_NODE_HEADING:
      return Into.addHeading(cmark_node_get_heading_level(Node), plainText(Node));
    case CMARK_NODE_PARAGRAPH:
      return addParagraph(Node);
    case CMARK_NODE_HTML_BLOCK:
      return addHtml(contentOf(Node, cmark_node_get_start_line(Node)));
    case CMARK_NODE_CODE_BLOCK:
      return addCode(Node);
    default:
      return;
    }
  }

private:
  void addHtml(const Lines &Text) {
    if (Text.empty() || Into.addHtmlDirective(Text) || readCommands(Text, Into))
      return;
    if (Text.front().trimmed().starts_with("<!--"))
      Into.passOver(Text);
    // As in `<details><summary>Output</summary>`.
    else if (isOutputLabel(Text.back().trimmed(), Into.Settings.OutputLabels))
      Into.addProse(Text.back().trimmed());
  }

  void addParagraph(cmark_node *Node) {
    Lines Text;
    for (unsigned Number = cmark_node_get_start_line(Node);
         Number <= static_cast<unsigned>(cmark_node_get_end_line(Node)); ++Number)
      Text.push_back(lineOf(Table, Number));
    // MyST's comment.
    if (auto List = Text.size() == 1 && Text[0].Text.starts_with("%")
                        ? afterDirectiveWord(Text[0].from(1))
                        : std::nullopt)
      return Into.addDirective(Text[0], *List);
    if (readCommands(Text, Into))
      return;
    // cmark has seen a list item in place of an admonition or a tab, whose title may be a label.
    static const RE2 Title(R"re(\s*(?:!!!|\?\?\?|===)[^"]*"([^"]+)"\s*)re", RE2::Latin1);
    std::string Prose;
    if (Text.size() != 1 || !RE2::FullMatch(Text[0].Text, Title, &Prose))
      Prose = plainText(Node);
    Into.addProse(Prose.substr(Prose.rfind('\n') + 1));
    for (const Line &Row : Text)
      for (Inclusion::Tool By : {Inclusion::Tool::MkDocs, Inclusion::Tool::MdBook})
        if (std::optional<Inclusion> Page = parseInclusion(Row.Text, By))
          Into.open(BlockKind::Page, "", Row.unindented()).Included = Page;
  }

  /// cmark gives no offsets, but a line's content is the end of its source.
  Lines contentOf(cmark_node *Node, unsigned Number) const {
    Lines All;
    for (StringRef Rest = cmark_node_get_literal(Node); !Rest.empty();) {
      auto [Text, More] = Rest.split('\n');
      size_t Length = Table.line(Number).size();
      // Inside a block, what looked like an admonition is text.
      if (Text.ltrim().starts_with(ListItem))
        Text = Table.line(Number).take_back(Text.size());
      else if (Text.ltrim().starts_with(CommandFence))
        Text = Table.line(Number);
      All.push_back({Text.str(), Number++,
                     static_cast<unsigned>(Length - std::min(Length, Text.size())) + 1});
      Rest = More;
    }
    return All;
  }

  void addCode(cmark_node *Node) {
    unsigned First = cmark_node_get_start_line(Node);
    Line Parsed = lineOf(Rewritten, First);
    StringRef Opening = Parsed.Text;
    StringRef Info = cmark_node_get_fence_info(Node);
    StringRef FirstContent = StringRef(cmark_node_get_literal(Node)).split('\n').first.trim();
    size_t FenceAt = std::min(Opening.find("```"), Opening.find("~~~"));
    bool IsFenced = FenceAt != StringRef::npos && (!Info.empty() || FirstContent.empty() ||
                                                   !Opening.rtrim().ends_with(FirstContent));
    Line Opener = lineOf(Table, First).from(IsFenced ? FenceAt : 0);
    Lines Body = contentOf(Node, First + IsFenced);
    bool IsClosed =
        !IsFenced || Rewritten.line(First + Body.size() + 1).contains(Opening.substr(FenceAt, 3));
    auto [Directive, Argument] =
        Info.starts_with("{") ? Info.drop_front().split('}') : std::pair<StringRef, StringRef>();
    if (Directive == "eval-rst" && IsClosed)
      return readRst(Body, "", Into);
    static const RE2 Title(R"re(\btitle=["']([^"']+))re", RE2::Latin1);
    if (std::string Words; RE2::PartialMatch(Info.str(), Title, &Words) &&
                           isOutputLabel(Words, Into.Settings.OutputLabels))
      Into.Label = Words;
    Block &New =
        isCodeDirective(Directive)
            ? readCodeDirective(Directive, Argument.trim(), Opener, Body, "", Into)
            : Into.open(!IsFenced                                              ? BlockKind::Indented
                        : StringRef(Opener.Text).substr(1).starts_with("code") ? BlockKind::Command
                                                                               : BlockKind::Fenced,
                        tagOf(Info), Opener);
    New.IsClosed = IsClosed;
    if (!isCodeDirective(Directive))
      New.Body = std::move(Body);
  }

  LineTable Table;
  LineTable Rewritten;
  BlockList &Into;
};

} // namespace

void readMarkdown(StringRef Source, BlockList &Into) {
  std::string Text = withoutFrontMatter(Source);
  openAdmonitions(Text);
  Text = withPlainFences(Text);
  std::unique_ptr<cmark_node, decltype(&cmark_node_free)> Root(
      cmark_parse_document(Text.data(), Text.size(), CMARK_OPT_DEFAULT), cmark_node_free);
  BlockCollector Collector(Source, Text, Into);
  walk(Root.get(), [&](cmark_node *Node) { Collector.visit(Node); });
}

} // namespace docproof

#include "lib/extract/Markdown.h"

#include "lib/syntax/Tokens.h"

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

class BlockCollector {
public:
  BlockCollector(StringRef Source, Lines &Strays) : Table(Source), Strays(Strays) {}

  void visit(cmark_node *Node) {
    switch (cmark_node_get_type(Node)) {
    case CMARK_NODE_HEADING:
      return addHeading(Node);
    case CMARK_NODE_PARAGRAPH:
      dropDirectives();
      Label = plainText(Node);
      Label.erase(0, Label.rfind('\n') + 1);
      return;
    case CMARK_NODE_HTML_BLOCK:
      readHtmlDirective(linesOf(Node, cmark_node_get_start_line(Node)), Directives, Blocks);
      return;
    case CMARK_NODE_CODE_BLOCK:
      return addCode(Node);
    default:
      return;
    }
  }

  std::vector<Block> finish() {
    dropDirectives();
    return std::move(Blocks);
  }

private:
  void dropDirectives() { llvm::append_range(Strays, std::exchange(Directives, {})); }

  void addHeading(cmark_node *Node) {
    dropDirectives();
    Label = plainText(Node);
    // The heading "Output" belongs to the example above it.
    if (isOutputLabel(Label) && cmark_node_get_heading_level(Node) > 2)
      return;
    Headings.resize(cmark_node_get_heading_level(Node));
    Headings.back() = Label;
    ++Section;
  }

  /// cmark gives no offsets, but a line's content is the end of its source.
  Lines linesOf(cmark_node *Node, unsigned Number) const {
    Lines All;
    for (StringRef Rest = cmark_node_get_literal(Node); !Rest.empty();) {
      auto [Text, More] = Rest.split('\n');
      size_t Length = Table.line(Number).size();
      // Inside a block, what looked like an admonition is text.
      if (Text.ltrim().starts_with(ListItem))
        Text = Table.line(Number).take_back(Text.size());
      All.push_back({Text.str(), Number++,
                     static_cast<unsigned>(Length - std::min(Length, Text.size())) + 1});
      Rest = More;
    }
    return All;
  }

  void addCode(cmark_node *Node) {
    unsigned First = cmark_node_get_start_line(Node);
    StringRef Opening = Table.line(First);
    StringRef Info = cmark_node_get_fence_info(Node);
    StringRef FirstContent = StringRef(cmark_node_get_literal(Node)).split('\n').first.trim();
    size_t FenceAt = std::min(Opening.find("```"), Opening.find("~~~"));
    bool IsFenced = FenceAt != StringRef::npos && (!Info.empty() || FirstContent.empty() ||
                                                   !Opening.rtrim().ends_with(FirstContent));
    Block New{.Kind = IsFenced ? Block::Form::Fenced : Block::Form::Indented,
              .Tag = tagOf(Info),
              .Opener = Line{Opening.str(), First}.from(IsFenced ? FenceAt : 0),
              .Body = linesOf(Node, First + IsFenced),
              .Label = std::exchange(Label, {}),
              .Directives = std::exchange(Directives, {}),
              .Headings = Headings,
              .Section = Section};
    New.IsClosed =
        !IsFenced || Table.line(First + New.Body.size() + 1).contains(Opening.substr(FenceAt, 3));
    Blocks.push_back(std::move(New));
  }

  LineTable Table;
  Lines &Strays;
  std::vector<Block> Blocks;
  Strings Headings;
  unsigned Section = 0;
  std::string Label;
  Lines Directives;
};

} // namespace

std::vector<Block> findMarkdownBlocks(StringRef Source, Leftovers &Odd) {
  std::string Text = withoutFrontMatter(Source);
  openAdmonitions(Text);
  std::unique_ptr<cmark_node, decltype(&cmark_node_free)> Root(
      cmark_parse_document(Text.data(), Text.size(), CMARK_OPT_DEFAULT), cmark_node_free);
  BlockCollector Collector(Source, Odd.Directives);
  walk(Root.get(), [&](cmark_node *Node) { Collector.visit(Node); });
  return Collector.finish();
}

} // namespace docproof

#include "lib/extract/Block.h"

#include <re2/re2.h>

namespace docproof {

std::string tagOf(StringRef Info) {
  return Info.ltrim(" \t{.")
      .take_until([](char C) { return StringRef(" \t,:{}").contains(C); })
      .str();
}

std::optional<Language> languageOfTag(StringRef Tag) {
  std::string Lower = Tag.lower();
  if (Lower == "c")
    return Language::C;
  if (isOneOf(Lower, {"cpp", "c++", "cxx", "cc", "hpp", "h++", "hxx", "h"}))
    return Language::Cxx;
  return std::nullopt;
}

bool isExampleLabel(StringRef Prose) {
  static const RE2 Label(R"((?i)^(#+|[@\\]par)\s+example)"
                         R"(|\b(examples?\b.*|usage):[*_]*$)");
  return RE2::PartialMatch(Prose.str(), Label);
}

bool isOutputLabel(StringRef Prose) {
  static const RE2 Label(R"((?i)([@\\](par|b)\s|<b>|[#*_\s])*output(</b>|[:*_\s])*)");
  return RE2::FullMatch(Prose.str(), Label);
}

bool asksToBeChecked(const Line &Code) {
  return StringRef(Code.Text).contains("// Output:") ||
         StringRef(Code.Text).contains("// docproof:");
}

size_t readHtmlDirective(ArrayRef<Line> Text, Lines &Pending, std::vector<Block> &Blocks) {
  static const RE2 Opening(R"((?i)^(\s*<!--\s*docproof\s*:))");
  std::string Opened;
  if (Text.empty() || !Text.front().trimmed().starts_with("<!--") ||
      !RE2::PartialMatch(Text.front().Text, Opening, &Opened))
    return 0;

  Lines Inside;
  bool IsClosed = false;
  for (size_t I = 0; I < Text.size() && !IsClosed; ++I) {
    Inside.push_back(I == 0 ? Text[I].from(Opened.size()) : Text[I]);
    size_t End = Inside.back().Text.find("-->");
    IsClosed = End != std::string::npos;
    Inside.back().Text = Inside.back().Text.substr(0, End);
  }
  if (!IsClosed || (Inside.size() > 1 && Inside.front().trimmed() == "setup"))
    Blocks.push_back({.Kind = Block::Form::Hidden,
                      .Opener = Text.front().unindented(),
                      .Body = Lines(Inside.begin() + 1, Inside.end()),
                      .IsClosed = IsClosed,
                      .Directives = {Inside.front()}});
  else
    llvm::append_range(Pending, Inside);
  return Inside.size();
}

} // namespace docproof

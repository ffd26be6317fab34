#include "matchers/Words.h"

#include <algorithm>

namespace docproof::matchers {

static bool isWhiteSpace(char C) { return C == ' ' || (C >= '\t' && C <= '\r'); }

std::string_view takeWord(std::string_view &Text) {
  const auto *Begin = std::find_if_not(Text.begin(), Text.end(), isWhiteSpace);
  const auto *End = std::find_if(Begin, Text.end(), isWhiteSpace);
  Text = {End, Text.end()};
  return {Begin, End};
}

std::vector<std::string_view> splitWords(std::string_view Text) {
  std::vector<std::string_view> Words;
  for (auto Word = takeWord(Text); !Word.empty(); Word = takeWord(Text))
    Words.push_back(Word);
  return Words;
}

std::vector<std::string_view> splitLines(std::string_view Text) {
  std::vector<std::string_view> Lines;
  while (!Text.empty()) {
    size_t End = std::min(Text.find('\n'), Text.size());
    Lines.push_back(Text.substr(0, End));
    Text.remove_prefix(std::min(End + 1, Text.size()));
  }
  return Lines;
}

} // namespace docproof::matchers

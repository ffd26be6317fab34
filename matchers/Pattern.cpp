#include "matchers/Pattern.h"

#include "matchers/Matcher.h"
#include "matchers/Words.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <re2/re2.h>

namespace docproof::matchers {
namespace {

/// RE2 looks for this much of a piece, so its program stays small however long
/// the expectation is.
constexpr size_t StartLength = 128;

RE2::Options byteOptions() {
  RE2::Options Bytes(RE2::Quiet);
  Bytes.set_encoding(RE2::Options::EncodingLatin1);
  return Bytes;
}

const RE2 &numberSyntax() {
  static const RE2 Number(R"([-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][-+]?\d+)?)", byteOptions());
  return Number;
}

std::optional<std::string_view> search(const RE2 &Regex, std::string_view Text, size_t From,
                                       RE2::Anchor Anchor) {
  re2::StringPiece Found;
  if (!Regex.Match({Text.data(), Text.size()}, From, Text.size(), Anchor, &Found, 1))
    return std::nullopt;
  return std::string_view(Found.data(), Found.size());
}

bool areClose(const std::string &Wanted, const std::string &Got, double Tolerance) {
  if (Wanted == Got)
    return true;
  long double A = std::strtold(Wanted.c_str(), nullptr);
  long double B = std::strtold(Got.c_str(), nullptr);
  // The slack covers the decimal-to-binary rounding of a bound met exactly.
  long double Bound = Tolerance * std::max(1.0L, std::fabs(A)) * (1 + 1e-12L);
  return std::isfinite(A) && std::fabs(A - B) <= Bound;
}

} // namespace

std::string padWords(std::string_view Text) {
  std::string Padded;
  for (auto Word = takeWord(Text); !Word.empty(); Word = takeWord(Text))
    Padded.append(" ").append(Word).append(" ");
  return Padded;
}

size_t numberLength(std::string_view Text) {
  return search(numberSyntax(), Text, 0, RE2::ANCHOR_START).value_or("").size();
}

Piece::Piece(std::string_view Text, std::optional<double> Tolerance)
    : Tolerance(Tolerance.value_or(0)) {
  while (Tolerance) {
    auto Number = search(numberSyntax(), Text, 0, RE2::UNANCHORED);
    if (!Number)
      break;
    Literals.emplace_back(Text.begin(), Number->begin());
    Numbers.emplace_back(*Number);
    Text = {Number->end(), Text.end()};
  }
  Literals.emplace_back(Text);
}

std::optional<size_t> Piece::matchAt(std::string_view Text, size_t Begin) const {
  for (size_t I = 0;; ++I) {
    if (!Text.substr(Begin).starts_with(Literals[I]))
      return std::nullopt;
    Begin += Literals[I].size();
    if (I == Numbers.size())
      return Begin;
    auto Number = search(numberSyntax(), Text, Begin, RE2::ANCHOR_START);
    if (!Number || !areClose(Numbers[I], std::string(*Number), Tolerance))
      return std::nullopt;
    Begin += Number->size();
  }
}

std::optional<size_t> Piece::find(std::string_view Text, size_t From, bool AtEnd) const {
  const std::string &First = Literals.front();
  if (Numbers.empty() && AtEnd)
    return Text.substr(From).ends_with(First) ? std::optional(Text.size()) : std::nullopt;
  bool StartsWithNumber = First.empty() && !Numbers.empty();
  if (!Start)
    Start = std::make_shared<RE2>(StartsWithNumber ? numberSyntax().pattern()
                                                   : RE2::QuoteMeta(First.substr(0, StartLength)),
                                  byteOptions());
  while (auto Candidate = search(*Start, Text, From, RE2::UNANCHORED)) {
    size_t Begin = Candidate->data() - Text.data();
    if (auto End = matchAt(Text, Begin); End && (!AtEnd || End == Text.size()))
      return End;
    From = Begin + (StartsWithNumber ? Candidate->size() : 1);
  }
  return std::nullopt;
}

Pattern::Pattern(std::string_view Expected, std::optional<double> Tolerance) {
  std::string Text;
  for (auto Word = takeWord(Expected); !Word.empty(); Word = takeWord(Expected)) {
    // A wildcard that is a word may stand for no word, so it has no spaces of its own.
    std::string_view Space = Word == Wildcard ? "" : " ";
    Text += Space;
    for (size_t At = findWildcard(Word); At != std::string_view::npos; At = findWildcard(Word)) {
      Pieces.emplace_back(Text.append(Word.substr(0, At)), Tolerance);
      Text.clear();
      Word.remove_prefix(At + Wildcard.size());
    }
    Text.append(Word).append(Space);
  }
  Pieces.emplace_back(Text, Tolerance);
}

bool Pattern::matches(std::string_view Padded) const {
  std::optional<size_t> End = Pieces.front().matchAt(Padded, 0);
  for (size_t I = 1; End && I < Pieces.size(); ++I)
    End = Pieces[I].find(Padded, *End, /*AtEnd=*/I + 1 == Pieces.size());
  return End == Padded.size();
}

} // namespace docproof::matchers

#include "lib/support/Text.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Format.h"

namespace docproof {
namespace {

struct Scale {
  StringRef Unit;
  double Factor;
};

constexpr std::array<Scale, 5> TimeScales{
    {{"min", 60e9}, {"s", 1e9}, {"ms", 1e6}, {"us", 1e3}, {"ns", 1}}};
constexpr std::array<Scale, 3> SizeScales{{{"GiB", 1 << 30}, {"MiB", 1 << 20}, {"KiB", 1 << 10}}};

std::optional<uint64_t> parseScaled(StringRef Text, ArrayRef<Scale> Scales) {
  StringRef Number = Text.take_while([](char C) { return llvm::isDigit(C) || C == '.'; });
  double Value = 0;
  if (Number.empty() || Number.getAsDouble(Value))
    return std::nullopt;
  for (const Scale &Step : Scales) {
    double Scaled = Value * Step.Factor;
    if (Text.drop_front(Number.size()).trim() == Step.Unit && Scaled >= 1 && Scaled < 1e18)
      return static_cast<uint64_t>(Scaled);
  }
  return std::nullopt;
}

std::string formatScaled(double Value, ArrayRef<Scale> Scales) {
  const Scale *Fitting =
      llvm::find_if(Scales.drop_back(), [&](const Scale &S) { return Value >= S.Factor; });
  std::string Text;
  llvm::raw_string_ostream(Text) << llvm::format("%.4g ", Value / Fitting->Factor) << Fitting->Unit;
  return Text;
}

/// The length of the printable character that starts \p Bytes, or 0.
size_t printableLength(StringRef Bytes) {
  const auto *Next = Bytes.bytes_begin();
  llvm::UTF32 Point = 0;
  if (llvm::convertUTF8Sequence(&Next, Bytes.bytes_end(), &Point, llvm::strictConversion) !=
      llvm::conversionOK)
    return 0;
  bool IsControl = Point < 0x20 || (Point >= 0x7f && Point < 0xa0);
  bool IsNonCharacter = Point == 0xfffe || Point == 0xffff;
  return IsControl || IsNonCharacter ? 0 : Next - Bytes.bytes_begin();
}

std::string hexadecimal(char Byte) { return llvm::toHex(StringRef(&Byte, 1), /*LowerCase=*/true); }

} // namespace

std::optional<Duration> parseDuration(StringRef Text) {
  if (auto Count = parseScaled(Text, TimeScales))
    return Duration(*Count);
  return std::nullopt;
}

std::string formatDuration(Duration Time) {
  return formatScaled(static_cast<double>(Time.count()), TimeScales);
}

std::optional<uint64_t> parseSize(StringRef Text) { return parseScaled(Text, SizeScales); }

std::string formatSize(uint64_t Bytes) {
  return formatScaled(static_cast<double>(Bytes), SizeScales);
}

std::string suggestNearest(StringRef Word, ArrayRef<StringRef> Choices) {
  auto Distance = [&](StringRef Choice) {
    return Word.take_front(64).edit_distance_insensitive(Choice);
  };
  const StringRef *Nearest = std::ranges::min_element(Choices, {}, Distance);
  if (Nearest == Choices.end() || Distance(*Nearest) > Nearest->size() / 2 + 1)
    return "";
  return ("; did you mean '" + *Nearest + "'?").str();
}

std::string printable(StringRef Bytes) {
  std::string Text;
  while (!Bytes.empty()) {
    size_t Length = Bytes[0] == '\n' || Bytes[0] == '\t' ? 1 : printableLength(Bytes);
    if (Length)
      Text += Bytes.take_front(Length);
    else
      Text += "\\x" + hexadecimal(Bytes[0]);
    Bytes = Bytes.drop_front(std::max<size_t>(Length, 1));
  }
  return Text;
}

std::string withoutLogCommands(StringRef Text, StringRef Instead) {
  return llvm::join(llvm::split(Text, "##["), Instead);
}

std::string quoteForC(StringRef Bytes, char Quote) {
  std::string Text(1, Quote);
  while (!Bytes.empty()) {
    char C = Bytes[0];
    size_t Length = printableLength(Bytes);
    if (C == Quote || C == '\\')
      Text += {'\\', C};
    else if (size_t Named = StringRef("\n\t\r").find(C); Named != StringRef::npos)
      Text += {'\\', "ntr"[Named]};
    else if (Length)
      Text += Bytes.take_front(Length);
    else
      Text += "\\x" + hexadecimal(C);
    Bytes = Bytes.drop_front(std::max<size_t>(Length, 1));
  }
  return Text + Quote;
}

std::string quoteForShell(ArrayRef<std::string> Command) {
  auto IsPlain = [](char C) { return llvm::isAlnum(C) || StringRef("_-+=/.,:@%").contains(C); };
  Strings Words;
  for (StringRef Word : Command)
    Words.push_back(!Word.empty() && llvm::all_of(Word, IsPlain)
                        ? Word.str()
                        : "'" + llvm::join(llvm::split(Word, '\''), "'\\''") + "'");
  return llvm::join(Words, " ");
}

Strings splitCommand(StringRef Command) {
  // LLVM's tokenizer reads backslashes between single quotes, which a shell does not.
  Strings Words;
  bool IsInWord = false;
  char Quote = 0;
  for (size_t I = 0; I < Command.size(); ++I) {
    char C = Command[I];
    if (!Quote && llvm::isSpace(C)) {
      IsInWord = false;
      continue;
    }
    if (!std::exchange(IsInWord, true))
      Words.emplace_back();
    if (Quote ? C == Quote : C == '"' || C == '\'')
      Quote = Quote ? 0 : C;
    else if (C == '\\' && I + 1 < Command.size() &&
             (!Quote || (Quote == '"' && StringRef("\"\\$`").contains(Command[I + 1]))))
      Words.back() += Command[++I];
    else
      Words.back() += C;
  }
  return Words;
}

std::string counted(size_t Count, StringRef Noun) {
  return (Twine(Count) + " " + Noun + (Count == 1 ? "" : "s")).str();
}

Strings parseMakeRule(StringRef Rule) {
  Strings Paths(1);
  Rule = Rule.split(": ").second;
  for (size_t I = 0; I < Rule.size(); ++I) {
    StringRef Pair = Rule.substr(I, 2);
    if (isOneOf(Pair, {"\\ ", "\\#", "$$"}))
      Paths.back() += Rule[++I];
    else if (!llvm::isSpace(Rule[I]) && Pair != "\\\n")
      Paths.back() += Rule[I];
    else if (!Paths.back().empty())
      Paths.emplace_back();
  }
  // An empty rule may follow for each of them.
  std::erase_if(Paths, [](StringRef Path) { return Path.empty() || Path.ends_with(":"); });
  return Paths;
}

} // namespace docproof

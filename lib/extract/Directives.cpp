#include "lib/extract/Directives.h"

#include "lib/syntax/Tokens.h"

#include <cmath>

namespace docproof {
namespace {

constexpr std::array<StringRef, 18> Words{"skip",   "no-run",    "run",   "setup",     "continue",
                                          "name",   "timeout",   "flags", "max-lines", "max-time",
                                          "repeat", "frequency", "exact", "tolerance", "unordered",
                                          "stdin",  "if",        "given"};

constexpr unsigned MaxRepeat = 1000000;

/// Whether the text after a comma goes on with the value before it.
bool continuesValue(const Directive &Before, StringRef Part) {
  StringRef Word = Part.split('=').first.trim();
  if (!Before.Value || llvm::is_contained(Words, Word))
    return false;
  return isOneOf(Before.Word, {"skip", "stdin", "if"}) ||
         (Before.Word == "flags" && !Part.starts_with(" ")) ||
         (Before.Word == "name" && Word.contains(' '));
}

std::optional<double> parseNumber(StringRef Text) {
  double Value = 0;
  if (Text.empty() || Text.getAsDouble(Value) || !std::isfinite(Value))
    return std::nullopt;
  return Value;
}

std::optional<unsigned> parseCount(StringRef Text) {
  unsigned Count = 0;
  if (Text.getAsInteger(10, Count) || Count == 0 || Count > MaxRepeat)
    return std::nullopt;
  return Count;
}

/// Each returns what the value should have been, or nothing if it is good.
StringRef applyToStep(StringRef Word, StringRef Value, Step &Subject) {
  matchers::Options &How = Subject.Comparison;
  How.Exact |= Word == "exact";
  How.Unordered |= Word == "unordered";
  if (Word != "tolerance")
    return {};
  How.Tolerance = parseNumber(Value);
  return How.Tolerance >= 0.0 ? "" : "a number that is not negative, such as 1e-3";
}

StringRef applyToExample(StringRef Word, StringRef Value, Example &Subject) {
  constexpr StringRef Time = "a time with a unit (ns, us, ms, s or min)";
  constexpr StringRef Count = "a whole number from 1 to 1000000";
  Demands &Asks = Subject.Asks;
  Asks.CompileOnly |= Word == "no-run";
  if (Word == "skip")
    Asks.Skip = Value.str();
  if (Word == "stdin")
    Asks.Input = Asks.Input.value_or("") + llvm::join(llvm::split(Value, "\\n"), "\n") + "\n";
  if (Word == "if")
    return (Asks.Condition = Value.str()).empty() ? "a condition, as for #if" : "";
  if (Word == "name")
    return (Subject.Title = Value.str()).empty() ? "a text" : "";
  if (Word == "timeout")
    return (Asks.Timeout = parseDuration(Value)) ? "" : Time;
  if (Word == "max-time")
    return (Asks.MaxTime = parseDuration(Value)) ? "" : Time;
  if (Word == "max-lines")
    return (Asks.MaxLines = parseCount(Value)) ? "" : Count;
  if (Word == "repeat")
    return (Asks.Repeat = parseCount(Value)) ? "" : Count;
  if (Word == "frequency") {
    Asks.Frequency = parseNumber(Value);
    return Asks.Frequency > 0.0 && Asks.Frequency <= 1.0 ? "" : "a number in (0, 1]";
  }
  if (Word == "flags") {
    Strings Flags = splitCommand(Value);
    llvm::append_range(Asks.Flags, Flags);
    return Flags.empty() ? "compiler flags" : "";
  }
  return {};
}

std::string apply(const Directive &One, Example &Subject, llvm::MutableArrayRef<Step> Steps) {
  if (!llvm::is_contained(Words, One.Word))
    return "unknown directive '" + One.Word + "'" + suggestNearest(One.Word, Words);
  if (One.Value &&
      isOneOf(One.Word, {"no-run", "run", "setup", "given", "continue", "exact", "unordered"}))
    return "'" + One.Word + "' takes no value";
  std::string Value = One.Value.value_or("");
  StringRef Wanted = applyToExample(One.Word, Value, Subject);
  for (Step &Part : Steps)
    if (Wanted.empty())
      Wanted = applyToStep(One.Word, Value, Part);
  if (Wanted.empty())
    return {};
  return ("'" + One.Word + "' needs " + Wanted + ", not '" + Value + "'").str();
}

} // namespace

Directives parseDirectives(ArrayRef<Line> Lists) {
  Directives All;
  for (const Line &List : Lists) {
    bool IsFirst = true;
    for (StringRef Part : llvm::split(List.Text, ',')) {
      if (!std::exchange(IsFirst, false) && !All.empty() && continuesValue(All.back(), Part)) {
        All.back().Value = All.back().Value.value_or("") + "," + Part.rtrim().str();
        continue;
      }
      if (Part.trim().empty())
        continue;
      auto [Word, Value] = Part.split('=');
      auto Offset = static_cast<unsigned>(Word.ltrim().data() - List.Text.data());
      All.push_back({Word.trim().str(),
                     Part.contains('=') ? std::optional(Value.trim().str()) : std::nullopt,
                     {"", List.Number, List.Column + Offset}});
    }
  }
  return All;
}

Directives findDirectives(ArrayRef<Line> Code) {
  std::string Text = textOf(Code);
  if (!StringRef(Text).contains_insensitive("docproof"))
    return {};
  LineTable Table(Text);
  Lines Lists;
  for (const Token &Next : lexWithComments(Text)) {
    StringRef List = Next.Text.ltrim("/*! \t");
    if (!Next.isComment() || !List.consume_front_insensitive("docproof"))
      continue;
    List = List.ltrim(" \t");
    if (!List.consume_front(":") || List.starts_with(":"))
      continue;
    List.consume_back("*/");
    const Line &Holder = Code[std::min<size_t>(Table.lineOf(List.begin()), Code.size()) - 1];
    Lists.push_back({List.str(), Holder.Number, Holder.Column + Table.columnOf(List.begin()) - 1});
  }
  return parseDirectives(Lists);
}

bool hasDirective(const Directives &All, StringRef Word) {
  return llvm::any_of(All, [&](const Directive &Given) { return Given.Word == Word; });
}

void applyDirectives(const Directives &All, Example &Subject, llvm::MutableArrayRef<Step> Steps) {
  for (const Directive &Given : All)
    if (std::string Problem = apply(Given, Subject, Steps); !Problem.empty() && !Subject.Malformed)
      Subject.Malformed =
          Remark{{Subject.codeFile(), Given.Place.Number, Given.Place.Column}, Problem};
}

} // namespace docproof

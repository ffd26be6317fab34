#include "lib/report/Diagnostic.h"

#include "lib/report/Diff.h"
#include "lib/support/Files.h"

#include "llvm/Support/ConvertUTF.h"
#include "llvm/Support/Format.h"
#include "llvm/Support/Locale.h"

#include <re2/re2.h>

namespace docproof {
namespace {

constexpr size_t MostLines = 10;
constexpr size_t MostColumns = 160;

/// Two texts that differ must not look alike, so what cannot be seen is spelt out.
std::string shown(StringRef Text) {
  static const RE2 Unseen(
      R"(([\p{Cf}\p{Zl}\p{Zp}\p{Co}\x{34f}\x{115f}\x{1160}\x{3164}\x{fe00}-\x{fe0e}]|[^\P{Zs} ]))");
  std::string Out = llvm::join(llvm::split(printable(Text), '\t'), "    ");
  re2::StringPiece Found;
  for (size_t At = 0; !llvm::isASCII(StringRef(Out).substr(At)) &&
                      Unseen.Match(Out, At, Out.size(), RE2::UNANCHORED, &Found, 1);) {
    llvm::UTF32 Point = 0;
    const auto *Bytes = reinterpret_cast<const llvm::UTF8 *>(Found.data());
    llvm::convertUTF8Sequence(&Bytes, Bytes + Found.size(), &Point, llvm::strictConversion);
    At = Found.data() - Out.data();
    Out.replace(At, Found.size(), "\\u{" + llvm::utohexstr(Point, /*LowerCase=*/true) + "}");
  }
  return Out;
}

/// \p Text cut to the part round \p Offset, and the spaces that lead up to it.
std::pair<std::string, std::string> excerpt(StringRef Text, size_t Offset) {
  size_t Begin = Offset > MostColumns - 40 ? Offset - MostColumns / 2 : 0;
  auto IsContinuation = [&](size_t At) { return At < Text.size() && (Text[At] & 0xc0) == 0x80; };
  while (Offset > Begin && IsContinuation(Offset))
    --Offset;
  while (Begin < Offset && IsContinuation(Begin))
    ++Begin;
  std::string Before = (Begin ? "..." : "") + shown(Text.slice(Begin, Offset));
  int Width = llvm::sys::locale::columnWidth(Before);
  return {Before + shown(Text.slice(Offset, Begin + MostColumns)) +
              (Text.size() > Begin + MostColumns ? "..." : ""),
          std::string(Width < 0 ? Before.size() : Width, ' ')};
}

/// One side of a mismatch, with a caret where it parts from the other.
std::string formatSide(StringRef Label, StringRef Text, size_t Offset, Tint Color,
                       const TextStyle &Style) {
  Text = Text.rtrim('\n');
  Offset = std::min(Offset, Text.size());
  std::string Head = "  " + paint(Style, Color, Label) + " ";
  if (Text.trim().empty())
    return Head + "nothing\n";
  size_t Marked = Text.take_front(Offset).count('\n');
  size_t Count = Text.count('\n') + 1;
  size_t Most = Style.Verbose ? Count : MostLines;
  size_t First = Count <= Most ? 0 : std::min(Marked - std::min(Marked, Most / 2), Count - Most);
  std::string Margin = Count == 1 ? std::string(Label.size() + 3, ' ') : "    | ";
  std::string Out = Count == 1 ? "" : StringRef(Head).rtrim().str() + "\n";
  if (First > 0)
    Out += "    (" + counted(First, "line") + " before)\n";
  size_t Number = 0;
  for (StringRef Row : llvm::split(Text, '\n')) {
    if (Number >= First && Number < First + Most) {
      auto [Cut, Lead] = excerpt(Row, Number == Marked ? Offset - (Row.data() - Text.data()) : 0);
      Out += (Count == 1 ? Head : Margin) + Cut + "\n";
      if (Number == Marked)
        Out += Margin + Lead + paint(Style, Color, "^") + "\n";
    }
    ++Number;
  }
  if (Count > First + Most)
    Out += "    (" + counted(Count - First - Most, "more line") + ")\n";
  return Out;
}

/// The margin keeps a line of output from starting a line of the log, where `::` is a command to GitHub.
std::string formatDiff(ArrayRef<DiffLine> Diff, const TextStyle &Style) {
  std::string Out = "  " + paint(Style, Tint::Green, "-expected") + " " +
                    paint(Style, Tint::Red, "+actual") + "\n";
  size_t Most = Style.Verbose ? Diff.size() : 2 * MostLines;
  for (const auto &[Sign, Text] : Diff.take_front(Most)) {
    std::string Row = Sign + (Style.Verbose ? shown(Text) : excerpt(Text, 0).first);
    Tint Color = Sign == '-' ? Tint::Green : Sign == '+' ? Tint::Red : Tint::Cyan;
    Out += "    | " + (Sign == ' ' ? Row : paint(Style, Color, Row)) + "\n";
  }
  if (Diff.size() > Most)
    Out += "    (" + counted(Diff.size() - Most, "more line") + "; -v shows all)\n";
  return Out;
}

std::string formatOutput(StringRef Text, const TextStyle &Style) {
  std::string Out;
  Text = Text.rtrim().ltrim('\n');
  for (size_t Count = 0; !Text.empty() && (Style.Verbose || Count < MostLines); ++Count) {
    auto [Entry, Rest] = Text.split('\n');
    Out += "    | " + (Style.Verbose ? shown(Entry) : excerpt(Entry, 0).first) + "\n";
    Text = Rest;
  }
  if (!Text.empty())
    Out += "    (" + counted(Text.count('\n') + 1, "more line") + "; -v shows all)\n";
  return Out;
}

} // namespace

std::string oneLine(StringRef Text) {
  constexpr size_t MostBytes = 600;
  return llvm::join(llvm::split(printable(Text.take_front(MostBytes)), '\n'), "\\n") +
         (Text.size() > MostBytes ? "..." : "");
}

std::string formatLocation(const Location &Where) {
  std::string Path = displayPath(Where.File);
  // A system header reads better by its own name than from here.
  if (StringRef(Path).starts_with("../../") && Where.File.size() < Path.size())
    Path = resolvePath("/", Where.File);
  return oneLine(Path) + ":" + std::to_string(Where.Line) + ":" + std::to_string(Where.Column);
}

std::string paint(const TextStyle &Style, Tint Color, const Twine &Text) {
  static constexpr std::array Codes{"1", "1;31", "1;32", "1;33", "1;36"};
  if (!Style.Color)
    return Text.str();
  return ("\033[" + Twine(Codes[static_cast<size_t>(Color)]) + "m" + Text + "\033[0m").str();
}

std::string formatDetails(const Verdict &Failure, const TextStyle &Style) {
  std::string Out;
  std::vector<DiffLine> Diff =
      Failure.Comparison ? diffLines(Failure.Comparison->first, Failure.Comparison->second)
                         : std::vector<DiffLine>();
  // A caret finds the place in a long line, which a diff would cut off.
  if (!Diff.empty() && llvm::all_of(Diff, [](const DiffLine &Row) {
        return Row.Sign == ' ' || Row.Text.size() <= MostColumns;
      })) {
    Out += formatDiff(Diff, Style);
  } else if (Failure.Comparison) {
    Out += formatSide("expected:", Failure.Comparison->first, Failure.Parting.Expected, Tint::Green,
                      Style);
    Out += formatSide("  actual:", Failure.Comparison->second, Failure.Parting.Actual, Tint::Red,
                      Style);
  }
  Out += formatOutput(Failure.Detail, Style);
  // A synopsis is to show every difference.
  constexpr size_t MostNotes = 8;
  size_t Shown =
      Style.Verbose || Failure.Why == Reason::Synopsis ? Failure.Notes.size() : MostNotes;
  for (const Remark &Note : ArrayRef(Failure.Notes).take_front(Shown))
    Out += "  " + formatLocation(Note.Where) + ": " + paint(Style, Tint::Cyan, "note: ") +
           oneLine(Note.Message) + "\n";
  if (Failure.Notes.size() > Shown)
    Out += "  (" + counted(Failure.Notes.size() - Shown, "more note") + "; -v shows all)\n";
  if (!Failure.Hint.empty())
    Out += "  " + paint(Style, Tint::Cyan, "hint: ") + oneLine(Failure.Hint) + "\n";
  return Out;
}

std::string DiagnosticPrinter::quote(const Location &Where) {
  auto [Source, Offset] = Sources.at(Where);
  if (Source.empty())
    return {};
  auto [Cut, Lead] = excerpt(Source, Offset);
  std::string Out;
  llvm::raw_string_ostream(Out) << llvm::format_decimal(Where.Line, 5) << " | " << Cut
                                << "\n      | " << Lead << paint(Style, Tint::Green, "^") << "\n";
  return Out;
}

std::string DiagnosticPrinter::remark(const Remark &Said, StringRef Severity) {
  return paint(Style, Tint::Bold, formatLocation(Said.Where) + ": ") +
         paint(Style, Severity == "error" ? Tint::Red : Tint::Yellow, Severity + ": ") +
         paint(Style, Tint::Bold, Said.Message) + "\n" + (Style.Quiet ? "" : quote(Said.Where));
}

std::string DiagnosticPrinter::failure(const Result &Failed) {
  const Verdict &Outcome = Failed.Outcome;
  std::string Message = oneLine(Outcome.Message) + " [" + oneLine(Failed.Subject.Name) + "]";
  return remark({Outcome.Where, Message}, "error") +
         (Style.Quiet ? "" : formatDetails(Outcome, Style));
}

} // namespace docproof

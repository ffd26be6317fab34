#include "lib/report/Baseline.h"

#include "lib/report/Diagnostic.h"
#include "lib/support/Files.h"

#include <ranges>

namespace docproof {

constexpr StringRef Heading = "# docproof baseline, format ";
constexpr StringRef FormatVersion = "2";
/// Stands in an empty column.
constexpr StringRef Nothing = "-";
constexpr size_t FingerprintSize = 16;

static std::string field(StringRef Text) {
  return llvm::join(llvm::split(oneLine(Text), '\t'), "\\t");
}

std::string reasonAndSteps(const KnownFailure &Entry) {
  std::string Text = Entry.Why;
  for (auto [Index, Step] : llvm::enumerate(Entry.FailedSteps))
    Text += (Index == 0 ? ":" : ",") + std::to_string(Step);
  return Text;
}

Expected<Baseline> Baseline::parse(StringRef Text, StringRef Root) {
  std::string Name = displayPath(resolvePath(Root, BaselineFileName));
  Baseline Result;
  Result.Root = Root.str();
  std::string Normal = normalizeText(Text);
  auto [First, Rest] = StringRef(Normal).split('\n');
  if (StringRef(Normal).trim().empty())
    return Result;
  if (!First.consume_front(Heading))
    return makeError(Name + ":1: expected '" + Heading + FormatVersion + "'");
  bool HasReasons = First.trim() != "1";
  if (HasReasons && First.trim() != FormatVersion)
    return makeError(Name + ":1: format " + First.trim() + " needs a newer docproof");
  unsigned Number = 1;
  for (StringRef Row : llvm::split(Rest, '\n')) {
    ++Number;
    if (Row.trim().empty() || (Row.starts_with("#") && !Row.contains('\t')))
      continue;
    auto [File, More] = Row.split('\t');
    auto [Print, Label] = More.split('\t');
    StringRef Why = Nothing;
    StringRef Missing = Nothing;
    if (HasReasons) {
      std::tie(Why, Label) = Label.split('\t');
      std::tie(Missing, Label) = Label.split('\t');
    }
    if (Print.size() != FingerprintSize || !llvm::all_of(Print, llvm::isHexDigit) || Why.empty() ||
        Missing.trim().empty())
      return makeError(Name + ":" + Twine(Number) + ": expected a file, a fingerprint" +
                       (HasReasons ? ", a reason, missing names" : "") +
                       " and a name, with tabs between");
    auto [Reason, Steps] = Why.split(':');
    KnownFailure New{Reason == Nothing ? "" : Reason.lower(), {}, Label.rtrim().str()};
    for (StringRef Step : llvm::split(Steps, ','))
      if (!Steps.empty() && Step.getAsInteger(10, New.FailedSteps.emplace_back()))
        return makeError(Name + ":" + Twine(Number) + ": expected the numbers of steps after '" +
                         Reason + ":'");
    for (StringRef Word : llvm::split(Missing.trim(), ' '))
      if (Word != Nothing)
        New.Particulars.push_back(Word.str());
    Result.Entries.emplace(Key(File, Print.lower()), std::move(New));
  }
  return Result;
}

Expected<Baseline> Baseline::load(StringRef Root) {
  std::string Path = resolvePath(Root, BaselineFileName);
  Expected<std::string> Text = isFile(Path) ? readText(Path) : "";
  if (!Text)
    return Text.takeError();
  return parse(*Text, Root);
}

Baseline::Key Baseline::keyOf(const Example &Subject) const {
  return {field(relativePath(Subject.Where.File, Root)), fingerprint(Subject)};
}

std::vector<KnownFailure> Baseline::entriesFor(const Example &Subject) const {
  if (Entries.empty())
    return {};
  auto [First, Last] = Entries.equal_range(keyOf(Subject));
  return {std::from_range, std::views::values(std::ranges::subrange(First, Last))};
}

std::string Baseline::labelOf(const Example &Subject) { return field(Subject.Name); }

void Baseline::add(const Example &Subject, const Verdict &Failure) {
  keep(Subject, {nameOf(Failure.Why).str(), particularsOf(Failure), labelOf(Subject),
                 Subject.Steps.size() > 1 ? Failure.FailedSteps : std::vector<unsigned>()});
}

void Baseline::keep(const Example &Subject, KnownFailure Entry) {
  Entries.emplace(keyOf(Subject), std::move(Entry));
}

void Baseline::forget(StringRef File) {
  std::string Written = field(relativePath(File, Root));
  for (auto Next = Entries.lower_bound({Written, ""});
       Next != Entries.end() && Next->first.first == Written;)
    Next = Entries.erase(Next);
}

std::string Baseline::text() const {
  Strings Rows;
  auto Column = [](const std::string &Text) {
    return "\t" + (Text.empty() ? Nothing.str() : Text);
  };
  for (const auto &[Where, Entry] : Entries)
    Rows.push_back(Where.first + Column(Where.second) + Column(reasonAndSteps(Entry)) +
                   Column(llvm::join(Entry.Particulars, " ")) + "\t" + Entry.Name + "\n");
  llvm::sort(Rows);
  return (Heading + FormatVersion + "\n" + llvm::join(Rows, "")).str();
}

Error Baseline::save() const { return replaceFile(resolvePath(Root, BaselineFileName), text()); }

} // namespace docproof

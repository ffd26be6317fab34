#include "lib/report/Baseline.h"

#include "lib/report/Diagnostic.h"
#include "lib/support/Files.h"

namespace docproof {

constexpr StringRef Heading = "# docproof baseline, format ";
constexpr StringRef FormatVersion = "1";
constexpr size_t FingerprintSize = 16;

static std::string field(StringRef Text) {
  return llvm::join(llvm::split(oneLine(Text), '\t'), "\\t");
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
  if (First.trim() != FormatVersion)
    return makeError(Name + ":1: format " + First.trim() + " needs a newer docproof");
  unsigned Number = 1;
  for (StringRef Each : llvm::split(Rest, '\n')) {
    ++Number;
    if (Each.trim().empty() || (Each.starts_with("#") && !Each.contains('\t')))
      continue;
    auto [File, More] = Each.split('\t');
    auto [Print, Label] = More.split('\t');
    if (Print.size() != FingerprintSize || !llvm::all_of(Print, llvm::isHexDigit))
      return makeError(Name + ":" + Twine(Number) +
                       ": expected a file, a fingerprint and a name, with tabs between");
    Result.Entries.emplace(Key(File, Print.lower()), Label.rtrim());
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

size_t Baseline::count(const Example &Subject) const {
  return Entries.empty() ? 0 : Entries.count(keyOf(Subject));
}

void Baseline::add(const Example &Subject) { Entries.emplace(keyOf(Subject), field(Subject.Name)); }

void Baseline::forget(StringRef File, ArrayRef<const Example *> Untested) {
  std::map<Key, size_t> Kept;
  for (const Example *Each : Untested)
    ++Kept[keyOf(*Each)];
  std::string Written = field(relativePath(File, Root));
  for (auto Next = Entries.lower_bound({Written, ""});
       Next != Entries.end() && Next->first.first == Written;)
    if (size_t &Left = Kept[Next->first]; Left > 0) {
      --Left;
      ++Next;
    } else {
      Next = Entries.erase(Next);
    }
}

std::string Baseline::text() const {
  Strings Rows;
  for (const auto &[Entry, Name] : Entries)
    Rows.push_back(Entry.first + "\t" + Entry.second + "\t" + Name + "\n");
  llvm::sort(Rows);
  return (Heading + FormatVersion + "\n" + llvm::join(Rows, "")).str();
}

Error Baseline::save() const { return replaceFile(resolvePath(Root, BaselineFileName), text()); }

} // namespace docproof

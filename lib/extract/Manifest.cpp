#include "lib/extract/Manifest.h"

#include "lib/extract/Assemble.h"
#include "lib/extract/Assertions.h"
#include "lib/extract/Endings.h"
#include "lib/extract/PlainBlock.h"
#include "lib/support/Files.h"
#include "lib/support/Yaml.h"
#include "lib/syntax/Tokens.h"

namespace docproof {
namespace {

constexpr std::array<StringRef, 6> Keys{"code",    "type",       "maxLines",
                                        "maxTime", "lossReason", "frequency"};
constexpr std::array<StringRef, 3> Types{"length", "speed", "lossReason"};

class EntryReader {
public:
  EntryReader(Document &Manifest, const YamlNode &Entry) : Manifest(Manifest), Entry(Entry) {
    Subject.Where = {Manifest.Path, Entry.Line};
    Subject.Setup = Manifest.Settings->Setup;
  }

  Example read() {
    for (const YamlNode &Field : Entry.Children)
      if (!llvm::is_contained(Keys, Field.Key))
        reject(Field, "unknown key '" + Field.Key + "'" + suggestNearest(Field.Key, Keys));
    if (const YamlNode *Frequency = find("frequency"))
      setDemand(*Frequency, "frequency", Frequency->Text);
    readCode();
    if (const YamlNode *Type = find("type"))
      for (const YamlNode &Child :
           Type->Kind == YamlKind::List ? ArrayRef(Type->Children) : ArrayRef(*Type))
        readType(Child);
    for (const YamlNode &Field : Entry.Children)
      if (isOneOf(Field.Key, {"maxLines", "maxTime", "lossReason"}) &&
          !Consulted.contains(Field.Key))
        Manifest.Warnings.push_back(
            {{Manifest.Path, Field.KeyLine},
             "'" + Field.Key + "' has no effect unless 'type' asks for it"});
    return std::move(Subject);
  }

private:
  const YamlNode *find(StringRef Key) {
    Consulted.insert(Key);
    auto Found =
        llvm::find_if(Entry.Children, [&](const YamlNode &Child) { return Child.Key == Key; });
    return Found == Entry.Children.end() ? nullptr : &*Found;
  }

  void reject(const YamlNode &At, const Twine &Message) {
    if (!Subject.Malformed)
      Subject.Malformed = Remark{{Manifest.Path, At.Line}, Message.str()};
  }

  /// Reads a value by the rules of the directive that means the same.
  void setDemand(const YamlNode &Field, StringRef Word, std::string Value) {
    Example Probe{.Asks = Subject.Asks};
    applyDirectives({{Word.str(), std::move(Value), {}}}, Probe, {});
    Subject.Asks = Probe.Asks;
    if (Probe.Malformed)
      reject(Field, "'" + Field.Key + StringRef(Probe.Malformed->Message).substr(Word.size() + 1));
  }

  void readCode() {
    const YamlNode *Code = find("code");
    if (!Code || Code->Text.empty())
      return reject(Entry, "an entry needs 'code', the path of a file");
    Subject.Outline = {Code->Text};
    std::string Path = resolvePath(parent_path(Manifest.Path), Code->Text);
    Expected<std::string> Text = readText(Path);
    if (!Text)
      return reject(*Code, toString(Text.takeError()));
    Lines Body = linesOf(*Text);
    Subject.CodeFile = Path;
    Subject.IsProgram = definesMain(Body);
    Subject.Steps = readPlainBlock(Body, *Manifest.Settings);
    for (Step &Part : Subject.Steps)
      applyDirectives(findDirectives(Part.Code), Subject, Part);
    settleEndings(Subject);
    markShownOutcomes(Subject.Steps);
  }

  void readType(const YamlNode &Type) {
    const Config &Defaults = *Manifest.Settings;
    Demands &Asks = Subject.Asks;
    if (Type.Text == "length") {
      if (const YamlNode *Most = find("maxLines"))
        setDemand(*Most, "max-lines", Most->Text);
      else if (!(Asks.MaxLines = Defaults.MaxLines))
        reject(Type, "'length' needs 'maxLines' here or MaxLines in the "
                     "configuration");
    } else if (Type.Text == "speed") {
      if (const YamlNode *Most = find("maxTime"))
        setDemand(*Most, "max-time", Most->Text);
      else if (!(Asks.MaxTime = Defaults.MaxTime))
        reject(Type, "'speed' needs 'maxTime' here or MaxTime in the "
                     "configuration");
    } else if (Type.Text == "lossReason") {
      const YamlNode *Loss = find("lossReason");
      if (!Loss || Loss->Text.empty())
        reject(Type, "this type needs 'lossReason', the text that is thrown");
      else if (!Subject.Steps.empty())
        Subject.Steps.back().End = {.Kind = EndingKind::Throws,
                                    .Type = std::string(matchers::Wildcard),
                                    .Text = Loss->Text,
                                    .TextMayNameType = true};
    } else {
      reject(Type, "unknown type '" + Type.Text + "'" + suggestNearest(Type.Text, Types));
    }
  }

  Document &Manifest;
  const YamlNode &Entry;
  Example Subject;
  llvm::StringSet<> Consulted;
};

} // namespace

Error readManifest(Document &Manifest) {
  // JSON may be indented with tabs, which it allows nowhere else.
  std::string Text = Manifest.Text;
  std::ranges::replace(Text, '\t', ' ');
  Expected<YamlNode> Root = parseYaml(Text, displayPath(Manifest.Path));
  if (!Root)
    return Root.takeError();
  if (Root->Kind != YamlKind::List)
    return makeError(displayPath(Manifest.Path) + ":" + Twine(Root->Line) +
                     ": expected an array of examples");
  for (const YamlNode &Entry : Root->Children)
    Manifest.Examples.push_back(EntryReader(Manifest, Entry).read());
  return Error::success();
}

} // namespace docproof

#include "lib/support/Yaml.h"

#include "lib/support/Files.h"

#include "llvm/ADT/SmallString.h"
#include "llvm/Support/SourceMgr.h"
#include "llvm/Support/YAMLParser.h"

namespace docproof {
namespace {
namespace yaml = llvm::yaml;

constexpr unsigned MaxDepth = 16;

class Converter {
public:
  Converter(llvm::SourceMgr &Sources, yaml::Stream &Stream) : Sources(Sources), Stream(Stream) {}

  YamlNode convert(yaml::Node *Node, unsigned Depth) {
    YamlNode Result;
    if (!Node || llvm::isa<yaml::NullNode>(Node))
      return Result;
    Result.Line = Result.KeyLine = Sources.FindLineNumber(Node->getSourceRange().Start);
    if (Depth > MaxDepth) {
      // Going on would make the parser skip the rest, by recursion.
      Stream.printError(Node, "nested more than " + Twine(MaxDepth) + " deep");
      Abandoned = true;
    } else if (auto *Scalar = llvm::dyn_cast<yaml::ScalarNode>(Node)) {
      llvm::SmallString<64> Storage;
      Result.Kind = YamlKind::Scalar;
      Result.Text = Scalar->getValue(Storage).str();
    } else if (auto *Block = llvm::dyn_cast<yaml::BlockScalarNode>(Node)) {
      Result.Kind = YamlKind::Scalar;
      Result.Text = Block->getValue().str();
    } else if (auto *List = llvm::dyn_cast<yaml::SequenceNode>(Node)) {
      Result.Kind = YamlKind::List;
      for (yaml::Node &Element : *List) {
        Result.Children.push_back(convert(&Element, Depth + 1));
        if (Abandoned)
          break;
      }
    } else if (auto *Map = llvm::dyn_cast<yaml::MappingNode>(Node)) {
      Result.Kind = YamlKind::Map;
      addEntries(*Map, Result, Depth);
    } else {
      Stream.printError(Node, "aliases are not supported; quote a value that "
                              "starts with '*'");
    }
    return Result;
  }

private:
  void addEntries(yaml::MappingNode &Map, YamlNode &Result, unsigned Depth) {
    for (yaml::KeyValueNode &Entry : Map) {
      YamlNode Key = convert(Entry.getKey(), Depth + 1);
      if (Abandoned)
        return;
      if (llvm::any_of(Result.Children,
                       [&](const YamlNode &Earlier) { return Earlier.Key == Key.Text; }))
        Stream.printError(Entry.getKey(), "'" + Key.Text + "' is given twice");
      YamlNode Value = convert(Entry.getValue(), Depth + 1);
      if (Abandoned)
        return;
      Value.Key = Key.Text;
      Value.KeyLine = Key.Line;
      Result.Children.push_back(std::move(Value));
    }
  }

  llvm::SourceMgr &Sources;
  yaml::Stream &Stream;
  bool Abandoned = false;
};

} // namespace

Expected<YamlNode> parseYaml(StringRef Text, StringRef Name) {
  std::string Normal = normalizeText(Text);
  std::string Problem;
  llvm::SourceMgr Sources;
  Sources.setDiagHandler(
      [](const llvm::SMDiagnostic &Diagnostic, void *Context) {
        auto &First = *static_cast<std::string *>(Context);
        if (First.empty())
          First = (Twine(Diagnostic.getLineNo()) + ": " + Diagnostic.getMessage() +
                   (Diagnostic.getLineContents().starts_with("\t")
                        ? " (YAML is indented with spaces, not tabs)"
                        : ""))
                      .str();
      },
      &Problem);
  yaml::Stream Stream(Normal, Sources);
  auto Document = Stream.begin();
  YamlNode Root = Converter(Sources, Stream).convert(Document->getRoot(), 0);
  if (Problem.empty() && ++Document != Stream.end())
    if (yaml::Node *More = Document->getRoot(); More && !llvm::isa<yaml::NullNode>(More))
      Stream.printError(More, "unexpected text after the first document");
  if (!Problem.empty())
    return makeError(Name + ":" + Problem);
  return Root;
}

} // namespace docproof

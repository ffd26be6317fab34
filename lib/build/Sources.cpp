#include "lib/build/Sources.h"

#include "lib/build/Compile.h"

#include "llvm/Demangle/Demangle.h"

#include <re2/re2.h>

namespace docproof {
namespace {

bool looksLikeTest(StringRef Path, StringRef Text) {
  static const RE2 Name(R"((?i)(^|[/_.-])(test|mock|fake|stub|example|bench|fuzz))");
  static const RE2 Main(R"(\bmain\s*\()", RE2::Latin1);
  return RE2::PartialMatch(Path.str(), Name) ||
         RE2::PartialMatch(re2::StringPiece(Text.data(), Text.size()), Main);
}

} // namespace

std::pair<std::string, std::string> wordsOf(StringRef Symbol) {
  std::string Readable = llvm::demangle(Symbol);
  StringRef Name = Readable;
  if (Name.contains(" for "))
    Name = Name.split(" for ").second;
  bool IsOperator = Name.contains("operator");
  Name = Name.split("operator").first.split('(').first.split('[').first;
  static const RE2 Arguments("<[^<>]*>");
  std::string Bare = Name.str();
  while (RE2::GlobalReplace(&Bare, Arguments, "") > 0)
    ;
  StringRef Path = StringRef(Bare).substr(StringRef(Bare).rfind(' ') + 1);
  auto [Outer, Last] = Path.contains("::") ? Path.rsplit("::") : std::pair(StringRef(), Path);
  return {IsOperator ? "operator" : Last.ltrim('~').str(),
          Outer.substr(Outer.rfind(':') + 1).str()};
}

SourceObject SourceLibrary::build(const LibrarySource &Source, const SourceScan &Seen,
                                  bool IsTimed) const {
  SourceObject Result{.Source = Source};
  auto Fail = [&](const Twine &Problem) {
    Result.Problem = Problem.str();
    return std::move(Result);
  };
  auto FirstError = [](StringRef Output) {
    CompileError First = parseErrors(Output).front();
    return (First.Where.File.empty()
                ? ""
                : displayPath(First.Where.File) + ":" + std::to_string(First.Where.Line) + ": ") +
           First.Message;
  };
  if (Seen.Content.empty())
    return Fail(FirstError(Seen.Messages));
  Result.Inputs = Seen.Inputs;
  Digest Key =
      digestOfParts({Source.With.key(), IsTimed ? "timed" : "", Source.Path, Seen.Content});

  std::string Path = Shop.Folder.newPath("source", ".o");
  if (std::optional<std::string> Cached = Shop.Store.load("source", Key)) {
    if (Error Failure = writeFile(Path, *Cached))
      return Fail(toString(std::move(Failure)));
  } else {
    Strings Command = objectCommand(Shop, Source.With, IsTimed);
    Command.insert(Command.end(), {Source.Path, "-o", Path});
    Expected<Completion> Done = runTool(Shop, "compile sources", std::move(Command));
    if (!Done)
      return Fail(toString(Done.takeError()));
    if (!Done->succeeded())
      return Fail(FirstError(Done->Output));
    if (auto Bytes = llvm::expectedToStdOptional(readBytes(Path));
        Bytes && !Shop.Folder.isOlderThanAny(Result.Inputs))
      Shop.Store.store("source", Key, *Bytes);
  }
  Expected<ObjectFile> Object = ObjectFile::read(Path);
  if (!Object)
    return Fail(toString(Object.takeError()));
  Result.Object = std::move(*Object);
  return Result;
}

const SourceObject &SourceLibrary::compile(const LibrarySource &Source, bool IsTimed) {
  const SourceScan &Seen = scanOf(Source);
  return Objects.get(Source.With.key() + (IsTimed ? "t" : "-") + Source.Path,
                     [&] { return onFreeCore([&] { return build(Source, Seen, IsTimed); }); });
}

const std::string &SourceLibrary::textOf(const std::string &Path) {
  return Texts.get(Path, [&] { return llvm::expectedToStdOptional(readText(Path)).value_or(""); });
}

const SourceScan &SourceLibrary::scanOf(const LibrarySource &Source) {
  return Scans.get(Source.With.key() + Source.Path,
                   [&] { return onFreeCore([&] { return Scanner.scan(Source); }); });
}

const SourceObject *SourceLibrary::findDefinition(StringRef Symbol, StringRef Asker,
                                                  const LibrarySources &Candidates, bool IsTimed,
                                                  bool HasStandIn) {
  return Definitions.get((Symbol + (IsTimed ? " t " : " - ") + Asker).str(), [&] {
    auto [Word, Class] = wordsOf(Symbol);
    RE2 Defines("(?m)^[^\\s;=][^;=\\n]*\\b" + RE2::QuoteMeta(Word) + "\\b[^;]*[{=]|^" +
                    RE2::QuoteMeta(Word) + "\\b|" + RE2::QuoteMeta(Class) + "\\b[^\\s(]*::~?" +
                    RE2::QuoteMeta(Word) + (Class.empty() ? "$^" : "\\b"),
                RE2::Latin1);
    // Lower is likelier.
    std::vector<std::pair<std::array<bool, 4>, const LibrarySource *>> Ranked;
    for (const LibrarySource &Each : Candidates) {
      const std::string &Text = textOf(Each.Path);
      bool Mentions = StringRef(Text).contains(Word);
      bool IsNamedAlike = llvm::sys::path::stem(Each.Path) == llvm::sys::path::stem(Asker);
      if (Each.Path != Asker)
        Ranked.push_back({{!(IsNamedAlike || (Mentions && RE2::PartialMatch(Text, Defines))),
                           looksLikeTest(relativePath(Each.Path, parent_path(Asker)), Text),
                           !IsNamedAlike, !Mentions},
                          &Each});
    }
    llvm::stable_sort(Ranked, llvm::less_first());

    const SourceObject *Broken = nullptr;
    for (auto [Rank, Each] : Ranked) {
      if (Rank[3] && !scanOf(*Each).hasWord(Word))
        continue;
      const SourceObject &Compiled = compile(*Each, IsTimed);
      if (Compiled.Object && Compiled.Object->Defined.contains(Symbol))
        return &Compiled;
      // A likely source that is broken must not be made up for by a stand-in.
      if (!Compiled.Object && !Rank[0] && !Rank[1] && !Rank[2] && !Rank[3])
        return &Compiled;
      if (!Compiled.Object && !Broken && (!Rank[3] || HasStandIn))
        Broken = &Compiled;
    }
    return Broken;
  });
}

} // namespace docproof

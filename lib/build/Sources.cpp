#include "lib/build/Sources.h"

#include "lib/build/Compile.h"
#include "lib/parse/Preprocessed.h"
#include "lib/support/Serial.h"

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

SourceObject SourceLibrary::build(const LibrarySource &Source, bool IsTimed) const {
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
  Expected<Preprocessing> Seen = preprocessFile(Shop, Source.With, Source.Path);
  if (!Seen)
    return Fail(toString(Seen.takeError()));
  if (!Seen->Text)
    return Fail(FirstError(Seen->Messages));
  Digest Key =
      digestOfParts({Source.With.key(), IsTimed ? "timed" : "", Source.Path,
                     digestOf(StringRef(*Seen->Text).substr(Seen->Text->find("<built-in>")))});

  std::string Path = Shop.Folder.newPath("source", ".o");
  if (auto Cached = decode<std::pair<std::string, Strings>>(Shop.Store.load("source", Key))) {
    Result.Inputs = std::move(Cached->second);
    if (Error Failure = writeFile(Path, Cached->first))
      return Fail(toString(std::move(Failure)));
  } else {
    Result.Inputs = readPreprocessed(std::move(*Seen->Text), {}, {}).Dependencies;
    Result.Inputs.push_back(Source.Path);
    Strings Command = objectCommand(Shop, Source.With, IsTimed);
    Command.insert(Command.end(), {Source.Path, "-o", Path});
    Expected<Completion> Done = runTool(Shop, "compile sources", std::move(Command));
    if (!Done)
      return Fail(toString(Done.takeError()));
    if (!Done->succeeded())
      return Fail(FirstError(Done->Output));
    if (auto Bytes = llvm::expectedToStdOptional(readBytes(Path));
        Bytes && !Shop.Folder.isOlderThanAny(Result.Inputs))
      Shop.Store.store("source", Key, encode(std::pair(*Bytes, Result.Inputs)));
  }
  Expected<ObjectFile> Object = ObjectFile::read(Path);
  if (!Object)
    return Fail(toString(Object.takeError()));
  Result.Object = std::move(*Object);
  return Result;
}

const SourceObject &SourceLibrary::compile(const LibrarySource &Source, bool IsTimed) {
  return Objects.get(Source.With.key() + (IsTimed ? "t" : "-") + Source.Path,
                     [&] { return onFreeCore([&] { return build(Source, IsTimed); }); });
}

const std::string &SourceLibrary::textOf(const std::string &Path) {
  return Texts.get(Path, [&] { return llvm::expectedToStdOptional(readText(Path)).value_or(""); });
}

/// The sorted hashes of the source's words, once includes and macros are expanded.
static std::vector<uint64_t> wordsSeenBy(const Workshop &Shop, const LibrarySource &Source) {
  std::vector<uint64_t> Hashes;
  auto Seen = llvm::expectedToStdOptional(preprocessFile(Shop, Source.With, Source.Path));
  if (Seen && Seen->Text)
    forEachToken(*Seen->Text, [&](const Token &Each) {
      if (Each.isWord())
        Hashes.push_back(shortHash(Each.Text));
    });
  llvm::sort(Hashes);
  return {Hashes.begin(), llvm::unique(Hashes)};
}

bool SourceLibrary::seesWord(const LibrarySource &Source, StringRef Word) {
  auto Read = [&] { return onFreeCore([&] { return wordsSeenBy(Shop, Source); }); };
  return llvm::binary_search(Words.get(Source.With.key() + Source.Path, Read), shortHash(Word));
}

const SourceObject *SourceLibrary::findDefinition(StringRef Symbol, StringRef Asker,
                                                  const LibrarySources &Candidates, bool IsTimed) {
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
      if (Rank[3] && !seesWord(*Each, Word))
        continue;
      const SourceObject &Compiled = compile(*Each, IsTimed);
      if (Compiled.Object && Compiled.Object->Defined.contains(Symbol))
        return &Compiled;
      // A likely source that is broken must not be made up for by a stand-in.
      if (!Compiled.Object && !Rank[0] && !Rank[1] && !Rank[2] && !Rank[3])
        return &Compiled;
      if (!Compiled.Object && !Broken && !Rank[3])
        Broken = &Compiled;
    }
    return Broken;
  });
}

} // namespace docproof

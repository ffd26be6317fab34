#include "lib/build/Sources.h"

#include "lib/build/Compile.h"
#include "lib/support/Workers.h"

#include "llvm/Demangle/Demangle.h"

#include <re2/re2.h>

namespace docproof {
namespace {

bool isNamedLikeTest(StringRef Path) {
  static const RE2 Name(R"((?i)(^|[/_.-])(test|mock|fake|stub|example|bench|fuzz))");
  return RE2::PartialMatch(Path.str(), Name);
}

bool hasMain(const std::string &Text) {
  static const RE2 Main(R"(\bmain\s*\()", RE2::Latin1);
  return RE2::PartialMatch(Text, Main);
}

/// The first of \p All that passes \p Test, which runs on a few at a time.
template <typename T>
const T *findFirst(ArrayRef<T> All, unsigned Jobs, llvm::function_ref<bool(const T &)> Test) {
  // Many searches run at once, and mostly wait for the same sources.
  constexpr unsigned MostThreads = 8;
  std::atomic<size_t> Next = 0;
  std::vector<std::atomic<bool>> Passed(All.size());
  std::atomic<bool> IsFound = false;
  Workers Testers(std::min(Jobs, MostThreads));
  for (unsigned Thread = 0; Thread < std::min(Jobs, MostThreads); ++Thread)
    Testers.add([&] {
      for (size_t I = 0; !IsFound && (I = Next++) < All.size();)
        if (Test(All[I]))
          Passed[I] = IsFound = true;
      return Error::success();
    });
  llvm::consumeError(Testers.finish());
  auto First = llvm::find(Passed, true);
  return First == Passed.end() ? nullptr : &All[First - Passed.begin()];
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

std::vector<SourceLibrary::Candidate> SourceLibrary::rank(StringRef Symbol, StringRef Asker,
                                                          const LibrarySources &All) {
  auto [Word, Class] = wordsOf(Symbol);
  RE2 Defines("(?m)^[^\\s;=][^;=\\n]*\\b" + RE2::QuoteMeta(Word) + "\\b[^;]*[{=]|^" +
                  RE2::QuoteMeta(Word) + "\\b|" + RE2::QuoteMeta(Class) + "\\b[^\\s(]*::~?" +
                  RE2::QuoteMeta(Word) + (Class.empty() ? "$^" : "\\b"),
              RE2::Latin1);
  std::vector<Candidate> Ranked;
  for (const LibrarySource &Each : All) {
    if (Each.Path == Asker)
      continue;
    const std::string &Text = textOf(Each.Path);
    Candidate &Next = Ranked.emplace_back(Candidate{&Each});
    Next.Mentions = StringRef(Text).contains(Word);
    Next.IsNamedAlike = llvm::sys::path::stem(Each.Path) == llvm::sys::path::stem(Asker);
    Next.IsLikely = Next.IsNamedAlike || (Next.Mentions && RE2::PartialMatch(Text, Defines));
    Next.IsTest = isNamedLikeTest(relativePath(Each.Path, parent_path(Asker))) ||
                  Programs.get(Each.Path, [&] { return hasMain(Text); });
  }
  std::ranges::stable_sort(Ranked, {}, [](const Candidate &Each) {
    return std::array{!Each.IsLikely, Each.IsTest, !Each.IsNamedAlike, !Each.Mentions};
  });
  return Ranked;
}

const SourceObject *SourceLibrary::findDefinition(StringRef Symbol, StringRef Asker,
                                                  const LibrarySources &Candidates, bool IsTimed,
                                                  bool HasStandIn) {
  return Definitions.get(
      (Symbol + (IsTimed ? " t " : " - ") + Asker).str(), [&]() -> const SourceObject * {
        std::string Word = wordsOf(Symbol).first;
        std::vector<Candidate> Ranked = rank(Symbol, Asker, Candidates);
        auto ObjectOf = [&](const Candidate &Each) {
          return Each.Mentions || scanOf(*Each.Source).hasWord(Word)
                     ? &compile(*Each.Source, IsTimed)
                     : nullptr;
        };
        auto Defines = [&](const Candidate &Each) {
          const SourceObject *Compiled = ObjectOf(Each);
          return Compiled && Compiled->Object && Compiled->Object->Defined.contains(Symbol);
        };
        // A likely source that is broken must not be made up for by a stand-in.
        for (const Candidate &Each : Ranked)
          if (Each.IsLikely && (Defines(Each) || (Each.IsNamedAlike && Each.Mentions &&
                                                  !Each.IsTest && !ObjectOf(Each)->Object)))
            return ObjectOf(Each);
        // Preprocessing shows most other definitions, and costs less than compiling.
        const Candidate *Found =
            findFirst<Candidate>(Ranked, Shop.Jobs, [&](const Candidate &Each) {
              return !Each.IsTest && scanOf(*Each.Source).hasBody(Word) && Defines(Each);
            });
        if (!Found)
          Found = findFirst<Candidate>(Ranked, Shop.Jobs, Defines);
        if (Found)
          return ObjectOf(*Found);
        for (const Candidate &Each : Ranked) {
          // One that cannot be preprocessed may define anything.
          bool IsUnknown = HasStandIn && !Each.IsTest && scanOf(*Each.Source).Content.empty();
          const SourceObject *Tried = IsUnknown ? &compile(*Each.Source, IsTimed) : ObjectOf(Each);
          if (Tried && !Tried->Object && (Each.Mentions || HasStandIn))
            return Tried;
        }
        return nullptr;
      });
}

} // namespace docproof

#include "lib/check/Read.h"

#include "lib/extract/Extract.h"
#include "lib/support/Files.h"
#include "lib/support/Process.h"

namespace docproof {

static Expected<std::unique_ptr<CaseFile>> readFile(const Project &Tree, const std::string &Path,
                                                    std::shared_ptr<const Config> Settings,
                                                    bool AllCode) {
  Document File{.Path = Path,
                .Kind = kindOfFile(Path).value_or(FileKind::Header),
                .Settings = std::move(Settings)};
  if (Error Failure = readText(Path).moveInto(File.Text))
    return Failure;
  bool IsGated = isCode(File.Kind) && (AllCode || !File.Settings->Require.empty());
  if (!IsGated && !mayHoldExamples(File.Text, File.Kind, *File.Settings))
    return nullptr;
  if (File.Kind == FileKind::Source)
    File.Module = readModuleLines(File.Text).primaryName();
  File.Renderer = Tree.rendererFor(Path, File.Kind);
  if (Error Failure =
          extractExamples(File, [&](StringRef Tag) { return Tree.runnerFor(Path, Tag); }))
    return Failure;
  if (!IsGated && File.Examples.empty())
    File = {.Path = Path,
            .Kind = File.Kind,
            .Settings = File.Settings,
            .Warnings = std::move(File.Warnings),
            .Unchecked = std::move(File.Unchecked)};
  else if (isCode(File.Kind) && Path.find_first_of("\n\r") != std::string::npos)
    return makeError(quoteForC(displayPath(Path)) +
                     ": a file with a line break in its path cannot be included");

  auto Result = std::make_unique<CaseFile>(CaseFile{.Doc = std::move(File), .IsGated = IsGated});
  llvm::StringMap<unsigned> Occurrences;
  for (const Example &Subject : Result->Doc.Examples)
    Result->Cases.push_back(
        {.TheExample = &Subject, .Occurrence = Occurrences[fingerprint(Subject)]++});
  return Result;
}

Expected<Reading> readFiles(const Project &Tree, ArrayRef<std::string> Paths, Workers &Pool,
                            bool AllCode) {
  std::vector<std::unique_ptr<CaseFile>> Found(Paths.size());
  Strings Problems(Paths.size());
  std::atomic<size_t> Next = 0;
  for (size_t Worker = 0; Worker < std::min<size_t>(Pool.size(), Paths.size()); ++Worker)
    Pool.add([&]() -> Error {
      for (size_t I = Next++; I < Paths.size(); I = Next++) {
        if (interruptingSignal())
          return makeError("interrupted");
        auto Settings = Tree.configFor(Paths[I]);
        if (!Settings)
          return Settings.takeError();
        if (Error Failure = readFile(Tree, Paths[I], *Settings, AllCode).moveInto(Found[I]))
          Problems[I] = toString(std::move(Failure));
      }
      return Error::success();
    });
  if (Error Failure = Pool.finish())
    return Failure;

  Reading Result;
  for (auto [Path, File, Problem] : llvm::zip(Paths, Found, Problems))
    if (File)
      Result.Files.push_back(std::move(*File));
    else if (!Problem.empty())
      Result.Unreadable[Path] = Problem;
  return Result;
}

} // namespace docproof

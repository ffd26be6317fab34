#include "lib/parse/Outline.h"

#include "lib/parse/Libclang.h"
#include "lib/support/Serial.h"

namespace docproof {
namespace {

struct Pending {
  std::string Path;
  FileOutline *Into;
  Digest Key;
  std::vector<unsigned> CodeLines;
};

template <typename Function>
std::vector<Declaration> renumbered(std::vector<Declaration> All, Function Map) {
  for (Declaration &Declared : All)
    std::tie(Declared.FirstLine, Declared.LastLine) =
        std::pair(Map(Declared.FirstLine), Map(Declared.LastLine));
  return All;
}

} // namespace

Error Outliner::add(const Preprocessed &Contents, const Compiler &With, ArrayRef<Target> Targets) {
  std::vector<Pending> Unknown;
  Question Asked;
  for (const auto &[Path, Into, Content, Wording] : Targets) {
    auto View = Contents.Files.find(Path);
    if (View == Contents.Files.end() || View->second.CodeLines.empty())
      continue;
    const std::vector<unsigned> &Numbers = View->second.CodeLines;
    Digest Key =
        digestOfParts({Wanted == Detail::Whole ? "whole " + Content : Wording, With.key(), Path});
    if (auto Stored = decode<std::vector<Declaration>>(Services.Store.load("outline", Key))) {
      Into->All = renumbered(std::move(*Stored), [&](unsigned Ordinal) {
        return Numbers[std::min<size_t>(Ordinal, Numbers.size() - 1)];
      });
    } else {
      Unknown.push_back({realPath(Path), Into, Key, Numbers});
      Asked.DeclarationsIn.push_back(Unknown.back().Path);
    }
  }
  if (Unknown.empty())
    return Error::success();
  // A file that is itself a system header may define members of another's class.
  bool NeedsWhole =
      llvm::any_of(Contents.Files, [](const auto &Entry) { return Entry.second.IsSystem; });
  return defer([this, With, LoadText = Contents.LoadText,
                Kept = NeedsWhole ? Detail::Whole : Wanted, Asked = std::move(Asked),
                Unknown = std::move(Unknown)]() mutable -> Error {
    auto Text = LoadText();
    if (!Text)
      return Text.takeError();
    if (Error Failure =
            writeSource(Services, With, textForLibclang(**Text, Kept)).moveInto(Asked.Source))
      return Failure;
    auto Given = askLibclang(Asked, With, Services.Inputs.factsOf(With), Services);
    removeTree(Asked.Source);
    if (!Given)
      return Given.takeError();
    if (!*Given) {
      Services.Log.remark("libclang cannot read " + displayPath(Unknown.front().Path) +
                          ", so its examples are named after the file");
      for (const Pending &File : Unknown)
        File.Into->Problem = "libclang cannot read it";
      return Error::success();
    }
    llvm::StringMap<std::vector<Declaration>> ByFile;
    for (Declaration &Declared : (*Given)->Declarations)
      ByFile[std::exchange(Declared.File, {})].push_back(std::move(Declared));
    for (const Pending &File : Unknown) {
      *File.Into = {ByFile[File.Path],
                    Wanted == Detail::Whole ? (*Given)->Problems[File.Path] : ""};
      if (File.Into->Problem.empty())
        Services.Store.store("outline", File.Key,
                             encode(renumbered(File.Into->All, [&](unsigned Number) -> unsigned {
                               return llvm::lower_bound(File.CodeLines, Number) -
                                      File.CodeLines.begin();
                             })));
    }
    return Error::success();
  });
}

Error Outliner::addRaw(const Compiler &With, const Target &Only) {
  return defer([this, With, Only]() -> Error {
    auto Given =
        askLibclang({.Source = Only.Path, .IsRaw = true, .DeclarationsIn = {realPath(Only.Path)}},
                    With, Services.Inputs.factsOf(With), Services);
    if (!Given)
      return Given.takeError();
    *Only.Into = {Given->value_or(Answer()).Declarations, "it cannot be preprocessed"};
    return Error::success();
  });
}

/// Each task holds a whole preprocessed text, so only a few may wait.
Error Outliner::defer(Workers::Task Work) {
  std::unique_lock Lock(Mutex);
  if (Deferred.size() < Services.Pool.size()) {
    Deferred.push_back(std::move(Work));
    return Error::success();
  }
  Lock.unlock();
  return Work();
}

void Outliner::fillIdleTime() {
  for (Workers::Task &Work : std::exchange(Deferred, {}))
    Services.Pool.addSpare(std::move(Work));
}

Error Outliner::finish() {
  fillIdleTime();
  return Services.Pool.finish();
}

} // namespace docproof

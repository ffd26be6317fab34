#include "lib/parse/Inputs.h"

#include "lib/parse/ToolInvoker.h"
#include "lib/syntax/Tokens.h"
#include "llvm/Support/FileSystem.h"

#include <re2/re2.h>

namespace docproof {

const CompilerFacts &InputTracker::factsOf(const Compiler &With) {
  return Compilers.get(With.key(), [&] { return askCompiler(Invoker, Store, With); });
}

/// Of the tokens, and of their places. The first is empty if the code takes in the time, or a file that
/// no list names.
static std::pair<Digest, Digest> digestsOfCode(const std::string &Text) {
  static const RE2 Unknowable(
      R"(__(DATE|TIME|TIMESTAMP)__|\.(incbin|include)\s+\\?"|__has_include\s*\(\s*\w+\()"
      R"(|__has_embed\s*\(\s*[<\w])",
      RE2::Latin1);
  std::string Code;
  std::string Layout;
  const char *End = Text.data();
  forEachToken(Text, [&](const Token &Next) {
    if (Next.isComment())
      return;
    StringRef Gap(End, Next.Text.begin() - End);
    Code.append(!Gap.empty(), Gap.contains('\n') ? '\n' : ' ').append(Next.Text);
    Layout.append(Gap.count('\n'), '\n')
        .append(Gap.size() - (Gap.rfind('\n') + 1), ' ')
        .push_back('.');
    End = Next.Text.end();
  });
  return {RE2::PartialMatch(Code, Unknowable) ? "" : digestOf(Code), digestOf(Layout)};
}

/// When \p Path last came to mean what it does: by a write, a new link, or a folder moved there.
int64_t InputTracker::placedAt(StringRef Path) {
  return Path.size() <= 1 ? 0 : Places.get(Path.str(), [&]() -> int64_t {
    std::string Target = llvm::sys::fs::is_symlink_file(Path) ? realPath(Path) : Path.str();
    return std::max({placementTime(Path.str()).value_or(INT64_MAX),
                     Target == Path ? 0 : placedAt(Target), placedAt(parent_path(Path))});
  });
}

const InputTracker::FileScan &InputTracker::scan(const std::string &Path, bool IsSystem) {
  return Scans.get((IsSystem ? "s" : "p") + Path, [&]() -> FileScan {
    std::optional<std::string> Text = llvm::expectedToStdOptional(readBytes(Path));
    if (!Text)
      return {};
    // The system's headers are many, and nobody edits their comments.
    FileScan Result{{digestOf(*Text), placedAt(Path)}, readIncludeLines(*Text)};
    if (!IsSystem) {
      Result.Bytes = Result.Content;
      std::tie(Result.Content, Result.Layout) = digestsOfCode(*Text);
    }
    // Only the project's folders gain and lose headers between updates of the system.
    if (IsSystem)
      Result.Headers = {.Named = std::move(Result.Headers.Named)};
    return Result;
  });
}

/// Even a header that was not read counts: GCC skips one with `#pragma once` that has a twin.
const InputTracker::FileState &InputTracker::lookUp(const std::string &Path,
                                                    const CompilerFacts &Facts) {
  return Candidates.get(Path, [&]() -> FileState {
    if (!isFile(Path))
      return {};
    return {Path + (Facts.isSystemFile(Path) ? "" : realPath(Path) + scan(Path, false).Content),
            placedAt(Path)};
  });
}

InputTracker::FileState InputTracker::withNamedHeaders(const FileScan &File, StringRef Folder,
                                                       const CompilerFacts &Facts) {
  FileState Result = File;
  Strings Folders = Facts.SearchPath;
  Folders.push_back(Folder.str());
  for (const std::string &Searched : Folders) {
    for (const std::string &Name : File.Headers.Named) {
      const FileState &Found = lookUp(Name.starts_with("/") ? Name : Searched + "/" + Name, Facts);
      Result.Content += Found.Content;
      Result.ChangedAt = std::max(Result.ChangedAt, Found.ChangedAt);
    }
    if (File.Headers.ComputesNames) {
      Result.Content += stampOf(Searched);
      Result.ChangedAt = std::max(Result.ChangedAt, changeTime(Searched).value_or(0));
    }
    // Only its folder shows that a header has gone.
    for (const std::string &Name : File.Headers.Tested)
      Result.ChangedAt = std::max(Result.ChangedAt,
                                  changeTime(parent_path(Searched + "/" + Name).str()).value_or(0));
  }
  Result.Content = File.Content.empty() ? "" : digestOf(Result.Content);
  return Result;
}

InputTracker::FileState InputTracker::stateOf(const Compiler &With, const InputRecord &Of) {
  const CompilerFacts &Facts = factsOf(With);
  if (Facts.SearchPath.empty())
    return {};
  FileScan Flags{{Facts.Identity}, {.Named = Of.Named}};
  for (const std::string &Flag : With.Flags)
    llvm::append_range(Flags.Headers.Named, findHeaderNames(Flag));
  FileState All = withNamedHeaders(Flags, "/", Facts);
  auto &ByFile = *States.get(digestOfParts(Facts.SearchPath),
                             [] { return std::make_unique<Memo<FileState>>(); });
  for (const std::string &Path : Of.Files) {
    const FileState &Next = ByFile.get(Path, [&] {
      FileScan File = scan(Path, Facts.isSystemFile(Path));
      // A macro may have spelt the name by which it was found.
      for (const std::string &Folder : Facts.SearchPath)
        if (isInside(Path, Folder))
          File.Headers.Named.push_back(relativePath(Path, Folder));
      return withNamedHeaders(File, parent_path(Path), Facts);
    });
    if (Next.Content.empty())
      return {};
    All.Content += Next.Content;
    All.ChangedAt = std::max(All.ChangedAt, Next.ChangedAt);
  }
  // Data has no comments, and the compiler's list does not say which files are data.
  for (const std::string &Path :
       embedsData(With, Of.Files) ? ArrayRef(Of.Files) : ArrayRef<std::string>())
    if (!Facts.isSystemFile(Path))
      All.Content += scan(Path, false).Bytes;
  return {digestOf(All.Content), All.ChangedAt};
}

std::optional<InputRecord> InputTracker::record(const Compiler &With, Strings Files, int64_t Time,
                                                StringRef Generated) {
  InputRecord Result{std::move(Files), findHeaderNames(Generated)};
  FileState Now = stateOf(With, Result);
  // What was noted of a file earlier in the run may be out of date.
  if (Now.Content.empty() || Now.ChangedAt > Time || Invoker.Folder.isOlderThanAny(Result.Files))
    return std::nullopt;
  Result.State = Now.Content;
  const CompilerFacts &Facts = factsOf(With);
  for (const std::string &Path : Result.Files)
    if (!Facts.isSystemFile(Path))
      Result.Layouts[Path] = scan(Path, false).Layout;
  return Result;
}

bool InputTracker::embedsData(const Compiler &With, ArrayRef<std::string> Files) {
  const CompilerFacts &Facts = factsOf(With);
  return llvm::any_of(Files, [&](const std::string &Path) {
    return !Facts.isSystemFile(Path) && scan(Path, false).Headers.Embeds;
  });
}

std::optional<Strings> InputTracker::findMovedFiles(const Compiler &With,
                                                    const InputRecord &Before) {
  if (stateOf(With, Before).Content != Before.State)
    return std::nullopt;
  Strings Moved;
  for (const auto &[Path, Layout] : Before.Layouts)
    if (scan(Path, false).Layout != Layout)
      Moved.push_back(Path);
  return Moved;
}

bool InputTracker::isCurrent(const Compiler &With, const InputRecord &Before) {
  return findMovedFiles(With, Before) == Strings();
}

} // namespace docproof

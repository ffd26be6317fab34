// Tells whether a compiler would make the same of some files as it did before, without running it.
//
// That takes more than the files that it read. A header that appears earlier on the search path,
// or that `__has_include` asks for, changes the result too. So every name that a directive spells
// is looked up in every folder.

#ifndef DOCPROOF_PARSE_INPUTS_H
#define DOCPROOF_PARSE_INPUTS_H

#include "lib/parse/CompilerFacts.h"
#include "lib/support/Memo.h"
#include "lib/syntax/IncludeLines.h"

namespace docproof {

/// The files that a compiler read, and a digest of all that its result depended on.
struct InputRecord {
  Strings Files;
  /// The headers that generated code named.
  Strings Named;
  Digest State;
  /// For each of the project's files, where its tokens stand. State leaves that out.
  std::map<std::string, Digest> Layouts;
};

void fieldsOf(InputRecord &R, auto &Visit) { Visit(R.Files, R.Named, R.State, R.Layouts); }

class InputTracker {
public:
  InputTracker(const ToolInvoker &Invoker, const Cache &Store) : Invoker(Invoker), Store(Store) {}

  const CompilerFacts &factsOf(const Compiler &With);

  /// Nothing if \p Files have changed since \p Time, or if the result depends on more than can be
  /// known, as with `__DATE__`.
  std::optional<InputRecord> record(const Compiler &With, Strings Files, int64_t Time,
                                    StringRef Generated = "");

  /// An edit to a comment that moves no code does not count.
  bool isCurrent(const Compiler &With, const InputRecord &Before);

  /// The files in which code has moved. Nothing if there is any other change.
  std::optional<Strings> findMovedFiles(const Compiler &With, const InputRecord &Before);

  /// Whether one of \p Files has `#embed`. Preprocessed text does not name the file that it takes in.
  bool embedsData(const Compiler &With, ArrayRef<std::string> Files);

private:
  struct FileState {
    /// Empty if it cannot be known.
    Digest Content;
    int64_t ChangedAt = 0;
  };
  struct FileScan : FileState {
    IncludeLines Headers;
    /// For one of the project's: of the whole file, and of where its tokens stand.
    Digest Bytes;
    Digest Layout;
  };
  const FileScan &scan(const std::string &Path, bool IsSystem);
  const FileState &lookUp(const std::string &Path, const CompilerFacts &Facts);
  FileState withNamedHeaders(const FileScan &File, StringRef Folder, const CompilerFacts &Facts);
  FileState stateOf(const Compiler &With, const InputRecord &Of);
  int64_t placedAt(StringRef Path);

  const ToolInvoker &Invoker;
  const Cache &Store;
  Memo<CompilerFacts> Compilers;
  Memo<FileScan> Scans;
  Memo<FileState> Candidates;
  /// By search path, and then by file.
  Memo<std::unique_ptr<Memo<FileState>>> States;
  Memo<int64_t> Places;
};

} // namespace docproof

#endif

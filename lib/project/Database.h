// compile_commands.json and compile_flags.txt.
//
// Clang's own loader is not used: it adds arguments that GCC rejects, and picks
// a header's command by its name and not by who includes it.

#ifndef DOCPROOF_PROJECT_DATABASE_H
#define DOCPROOF_PROJECT_DATABASE_H

#include "lib/model/Document.h"
#include "lib/project/Flags.h"
#include "lib/support/Memo.h"

namespace docproof {

class Database {
public:
  struct Entry {
    /// Empty in compile_flags.txt.
    std::string Source;
    /// Where its command runs.
    std::string Directory;
    std::string Compiler;
    Strings Flags;
    Language Lang = Language::Cxx;
  };

  /// The database in \p Directory, or null if it has none.
  static Expected<std::unique_ptr<Database>> load(StringRef Directory);

  const std::string &path() const { return Path; }

  /// In path order.
  ArrayRef<Entry> entries() const { return Entries; }

  struct Choice {
    const Entry *Chosen = nullptr;
    /// Why, for -v.
    std::string Reason;
  };
  /// The entry for \p File: its own, one that includes it, or the nearest. For a document that is
  /// not code, the nearest under which, with \p AddedFlags, its examples find their headers.
  Choice choose(const Document &File, std::optional<Language> Wanted,
                ArrayRef<std::string> AddedFlags) const;

private:
  bool includes(const Entry &Source, StringRef Header) const;

  std::string Path;
  std::vector<Entry> Entries;
  /// By file and include path: the files that it includes directly.
  mutable Memo<Strings> Included;
  /// By entry: all that it includes.
  mutable Memo<llvm::DenseSet<uint64_t>> Closures;
};

} // namespace docproof

#endif

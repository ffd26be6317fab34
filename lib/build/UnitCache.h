// Remembers what each unit compiled to, so that an edit rebuilds only the
// examples that it touches.
//
// A unit is found by the tokens that it sees and by its own code, neither with
// comments or line numbers, unless it could tell where it stands. An object is
// used only while every file that went into it, and that those tokens do not
// cover, is unchanged.

#ifndef DOCPROOF_BUILD_UNITCACHE_H
#define DOCPROOF_BUILD_UNITCACHE_H

#include "lib/build/Compile.h"
#include "lib/parse/BuildServices.h"
#include "lib/support/Memo.h"

namespace docproof {

class UnitCache {
public:
  struct Record {
    /// The object that holds it, or else its errors.
    Digest Object;
    unsigned FirstLine = 0;
    CompileErrors Errors;
  };

  explicit UnitCache(const BuildServices &Services) : Services(Services) {}

  std::optional<Record> find(const Unit &Subject);
  std::optional<CompiledObject> load(const Digest &Object);

  /// Whether an earlier run built examples that saw the same code.
  bool knowsContextOf(const Unit &Subject);

  /// Whether examples of one of their files were built before. Notes that they are now.
  bool noteFiles(ArrayRef<const Unit *> Members);

  void addObject(ArrayRef<const Unit *> Members, const CompiledObject &Object,
                 ArrayRef<std::string> Read);
  void addErrors(const Unit &Subject, const CompileErrors &Errors);

  /// Writes what was added.
  void save();

private:
  struct Index {
    std::map<Digest, Record> Records;
    bool WasStored = false;
    bool HasChanged = false;
  };
  Index &indexOf(const Unit &Subject);
  const Digest &digestOfFile(const std::string &Path);

  const BuildServices &Services;
  Memo<Digest> Digests;
  std::mutex Mutex;
  std::map<Digest, Index> Indices;
  /// Whether a context's files are as they were when the run began.
  std::map<const Strings *, bool> IsUnchanged;
  /// By context and file, to spare the digests.
  std::map<std::pair<const Context *, std::string>, Index *> Shortcuts;
};

void fieldsOf(UnitCache::Record &R, auto &Visit) { Visit(R.Object, R.FirstLine, R.Errors); }

} // namespace docproof

#endif

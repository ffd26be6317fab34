// Gets the declarations of files from libclang, when the build leaves a core free.
//
// They are cached under the file's tokens, with positions counted in lines that
// hold code, so that editing a comment does not parse the file again.

#ifndef DOCPROOF_PARSE_OUTLINE_H
#define DOCPROOF_PARSE_OUTLINE_H

#include "lib/parse/Facts.h"
#include "lib/parse/Preprocessed.h"
#include "lib/parse/Skeleton.h"
#include "lib/parse/Workshop.h"
#include "lib/support/Workers.h"

namespace docproof {

class Outliner {
public:
  Outliner(const Workshop &Shop, Detail Wanted) : Shop(Shop), Wanted(Wanted) {}

  /// A file, and where its declarations go by the time that finish() returns.
  using Target = std::pair<std::string, FileOutline *>;

  Error add(const Preprocessed &Seen, const Compiler &With, ArrayRef<Target> Targets);

  /// For a file that does not preprocess: as much as its own text shows.
  Error addRaw(const Compiler &With, const Target &Only);

  /// Hands the work that is left to \p Pool, which is to finish before finish() is called.
  void fillIdleTime(Workers &Pool);

  Error finish();

private:
  Error defer(Workers::Task Work);

  const Workshop &Shop;
  Detail Wanted;
  std::mutex Mutex;
  std::vector<Workers::Task> Deferred;
};

} // namespace docproof

#endif

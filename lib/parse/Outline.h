// Gets the declarations of files from libclang, when the build leaves a core free.
//
// They are cached under the file's tokens, with positions counted in lines that
// hold code, so that editing a comment does not parse the file again.

#ifndef DOCPROOF_PARSE_OUTLINE_H
#define DOCPROOF_PARSE_OUTLINE_H

#include "lib/parse/BuildServices.h"
#include "lib/parse/Facts.h"
#include "lib/parse/Preprocessed.h"
#include "lib/parse/Skeleton.h"

namespace docproof {

class Outliner {
public:
  Outliner(const BuildServices &Services, Detail Wanted) : Services(Services), Wanted(Wanted) {}

  struct Target {
    std::string Path;
    /// Filled by the time that finish() returns.
    FileOutline *Into;
    /// As in OpeningFacts.
    Digest Content;
    Digest Wording;
  };

  Error add(const Preprocessed &Contents, const Compiler &With, ArrayRef<Target> Targets);

  /// For a file that does not preprocess: as much as its own text shows.
  Error addRaw(const Compiler &With, const Target &Only);

  /// Hands the work that is left to the pool, for when it has nothing else to do.
  void fillIdleTime();

  Error finish();

private:
  Error defer(Workers::Task Work);

  const BuildServices &Services;
  Detail Wanted;
  std::mutex Mutex;
  std::vector<Workers::Task> Deferred;
};

} // namespace docproof

#endif

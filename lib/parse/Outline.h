// Gets the declarations of files from libclang, beside the build.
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
  Outliner(const Workshop &Shop, Detail Wanted) : Shop(Shop), Wanted(Wanted), Pool(Shop.Jobs) {}

  /// A file, and where its declarations go by the time that finish() returns.
  using Target = std::pair<std::string, std::vector<Declaration> *>;

  Error add(const Preprocessed &Seen, const Compiler &With, ArrayRef<Target> Targets);

  /// For a file that does not preprocess: as much as its own text shows.
  void addRaw(const Compiler &With, const Target &Only);

  Error finish() { return Pool.finish(); }

private:
  const Workshop &Shop;
  Detail Wanted;
  Workers Pool;
};

} // namespace docproof

#endif

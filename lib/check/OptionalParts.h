// Part of a library may need a header that is not installed, such as <cuda.h>. A block that uses that
// part without including it only lacks a name. The part's headers do not preprocess here, so their text
// is all there is to go by.

#ifndef DOCPROOF_CHECK_OPTIONALPARTS_H
#define DOCPROOF_CHECK_OPTIONALPARTS_H

#include "lib/generate/Unit.h"
#include "lib/parse/BuildServices.h"
#include "lib/project/Includes.h"

namespace docproof {

class OptionalParts {
public:
  explicit OptionalParts(const BuildServices &Services) : Services(Services) {}

  /// The one of \p Optional that is absent and keeps \p Name from \p Base, or an empty string. Of the
  /// headers beside and below those that \p Base reads, every one that has the name must need one.
  std::string findNeededHeader(StringRef Name, const Context &Base, ArrayRef<std::string> Optional);

  /// Whether a header beside those that \p Base reads has \p Code, if only under an `#if`. White space
  /// and comments do not count.
  bool isInAHeader(StringRef Code, const Context &Base);

private:
  /// By path, their text.
  const std::map<std::string, std::string> &headersBelow(const std::string &Folder);
  std::string findAbsentInclude(const std::string &Path, const CompilerFacts &Facts,
                                ArrayRef<std::string> Optional) const;

  const BuildServices &Services;
  WrittenIncludes Includes;
  Memo<std::map<std::string, std::string>> Headers;
};

} // namespace docproof

#endif

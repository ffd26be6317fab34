// Directives are a writer's instructions for one example. They stand in its code or before its block:
//
//     // docproof: no-run, timeout=2s
//     <!-- docproof: skip -->

#ifndef DOCPROOF_EXTRACT_DIRECTIVES_H
#define DOCPROOF_EXTRACT_DIRECTIVES_H

#include "lib/model/Example.h"

namespace docproof {

struct Directive {
  std::string Word;
  std::optional<std::string> Value;
  /// Where it is written; the text is empty.
  Line Place;
};
using Directives = std::vector<Directive>;

/// Each of \p Lists is what follows a `docproof:`.
Directives parseDirectives(ArrayRef<Line> Lists);

/// Those in the comments of \p Code.
Directives findDirectives(ArrayRef<Line> Code);

bool hasDirective(const Directives &All, StringRef Word);

/// Applies \p All to the example and to \p Steps. A bad one makes the example
/// malformed.
void applyDirectives(const Directives &All, Example &Subject, llvm::MutableArrayRef<Step> Steps);

} // namespace docproof

#endif

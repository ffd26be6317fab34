// Holds a block of declarations that does not compile against what its library declares.

#ifndef DOCPROOF_BUILD_SYNOPSES_H
#define DOCPROOF_BUILD_SYNOPSES_H

#include "lib/generate/Unit.h"
#include "lib/model/Result.h"
#include "lib/parse/Facts.h"
#include "lib/parse/Workshop.h"

namespace docproof {

class SynopsisJudge {
public:
  explicit SynopsisJudge(const Workshop &Shop) : Shop(Shop) {}

  /// Nothing if \p Subject, which failed to compile in \p Base with \p Failure, is no synopsis.
  Expected<std::optional<Verdict>> judge(const Example &Subject, const Context &Base,
                                         const Verdict &Failure);

private:
  /// By their last name, without spaces.
  using Interface = std::map<std::string, std::vector<Declaration>>;
  Expected<std::shared_ptr<const Interface>> interfaceOf(const Context &Base);

  const Workshop &Shop;
  FallibleMemo<std::shared_ptr<const Interface>> Interfaces;
};

} // namespace docproof

#endif

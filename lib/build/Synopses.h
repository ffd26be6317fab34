// A reference page lists declarations that seldom compile outside their class, but that still rot. So
// such a synopsis is compared with what the library declares, by name and number of parameters:
//
//     void send(Text text) const;              agrees, if some `send` takes one
//     void send(Text text, Size size) const;   fails, if none takes two

#ifndef DOCPROOF_BUILD_SYNOPSES_H
#define DOCPROOF_BUILD_SYNOPSES_H

#include "lib/build/Quotes.h"
#include "lib/model/Result.h"
#include "lib/parse/BuildServices.h"
#include "lib/parse/Facts.h"

namespace docproof {

class SynopsisJudge {
public:
  SynopsisJudge(const BuildServices &Services, HeaderSearch IsInAHeader)
      : Services(Services), IsInAHeader(std::move(IsInAHeader)) {}

  /// Nothing if \p Subject, which failed to compile in \p Base with \p Failure, is no synopsis.
  Expected<std::optional<Verdict>> judge(const Example &Subject, const Context &Base,
                                         const Verdict &Failure);

  /// A block of declarations may compile although the library has moved on, as a new overload or a
  /// class of the reader's. This gives the verdict for one that has compiled in \p Base.
  Expected<Verdict> judgeCompiled(const Example &Subject, const Context &Base, Verdict Passed);

private:
  /// By their last name, without spaces.
  using Interface = std::map<std::string, std::vector<Declaration>>;
  Expected<std::shared_ptr<const Interface>> interfaceOf(const Context &Base);

  const BuildServices &Services;
  HeaderSearch IsInAHeader;
  FallibleMemo<std::shared_ptr<const Interface>> Interfaces;
};

} // namespace docproof

#endif

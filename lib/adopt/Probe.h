// A wrong line in `Include` or `Setup` would fail every example, so `--init` asks the compiler whether
// its proposal parses. Nothing is linked or run.

#ifndef DOCPROOF_ADOPT_PROBE_H
#define DOCPROOF_ADOPT_PROBE_H

#include "lib/parse/BuildServices.h"

namespace docproof {

class Probe {
public:
  Probe(const BuildServices &Services, Compiler With) : Services(Services), With(std::move(With)) {}

  /// The index of the first of \p Parts that leads to an error, when they follow \p Before.
  Expected<std::optional<size_t>> findFault(StringRef Before, ArrayRef<std::string> Parts) const;

  /// Much quicker, and finds a dependency that is missing.
  Expected<bool> preprocesses(StringRef Code) const;

  /// Those of \p Headers that the compiler does not find.
  Expected<Strings> findAbsent(ArrayRef<std::string> Headers) const;

private:
  const BuildServices &Services;
  Compiler With;
};

} // namespace docproof

#endif

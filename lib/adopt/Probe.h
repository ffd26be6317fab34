// A wrong line in `Include` or `Setup` would fail every example, so `--init` asks the compiler whether
// its proposal parses. Nothing is linked or run.

#ifndef DOCPROOF_ADOPT_PROBE_H
#define DOCPROOF_ADOPT_PROBE_H

#include "lib/parse/Workshop.h"

namespace docproof {

class Probe {
public:
  Probe(const Workshop &Shop, Compiler With) : Shop(Shop), With(std::move(With)) {}

  /// The index of the first of \p Parts that leads to an error, when they follow \p Before.
  Expected<std::optional<size_t>> findFault(StringRef Before, ArrayRef<std::string> Parts) const;

  /// Much quicker, and finds a dependency that is missing.
  Expected<bool> preprocesses(StringRef Code) const;

  /// Those of \p Headers that the compiler does not find.
  Expected<Strings> findAbsent(ArrayRef<std::string> Headers) const;

private:
  const Workshop &Shop;
  Compiler With;
};

} // namespace docproof

#endif

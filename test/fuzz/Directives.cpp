#include "lib/extract/Directives.h"
#include "test/fuzz/Fuzz.h"

using namespace docproof;

void fuzz(StringRef Input) {
  Lines Code;
  for (StringRef Row : llvm::split(Input, '\n'))
    Code.push_back({Row.str(), static_cast<unsigned>(Code.size() + 1)});
  for (const Directives &All : {parseDirectives(Code), findDirectives(Code)}) {
    Example Subject{.Steps = {Step()}};
    applyDirectives(All, Subject, Subject.Steps);
    double Frequency = Subject.Asks.Frequency.value_or(1);
    require(Subject.Malformed || (Frequency > 0 && Frequency <= 1 && Subject.Asks.Repeat != 0U));
  }
}

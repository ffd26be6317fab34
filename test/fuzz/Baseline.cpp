#include "lib/report/Baseline.h"
#include "test/fuzz/Fuzz.h"

using namespace docproof;

void fuzz(StringRef Input) {
  for (const std::string &Text : {Input.str(), "# docproof baseline, format 1\n" + Input.str()}) {
    std::optional<Baseline> Read = llvm::expectedToStdOptional(Baseline::parse(Text, "/"));
    if (!Read)
      continue;
    std::optional<Baseline> Again = llvm::expectedToStdOptional(Baseline::parse(Read->text(), "/"));
    require(Again && Again->text() == Read->text());
  }
}

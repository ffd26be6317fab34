#include "lib/report/Annotations.h"

#include "lib/report/Diagnostic.h"

namespace docproof {

std::vector<Annotation> annotationsOf(const Report &Run) {
  std::vector<Annotation> All;
  for (const auto &[Subject, Outcome] : Run.Results)
    if (Outcome.failed())
      All.push_back({Outcome.Where, oneLine(Outcome.Message) + "\n" + formatDetails(Outcome),
                     nameOf(Outcome.Why), /*IsError=*/true, &Subject});
  for (const Remark &Each : Run.Misses)
    All.push_back({Each.Where, Each.Message, "require"});
  for (const Remark &Each : Run.Warnings)
    All.push_back({Each.Where, Each.Message, "warning", /*IsError=*/false});
  if (Run.StrictFaults > 0)
    for (const Remark &Each : Run.Unchecked)
      All.push_back({Each.Where, "unchecked: " + Each.Message, "unchecked", /*IsError=*/false});
  for (Annotation &Each : All)
    Each.Message = printable(StringRef(Each.Message).rtrim());
  return All;
}

} // namespace docproof

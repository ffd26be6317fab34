#include "lib/report/Annotations.h"

#include "lib/report/Diagnostic.h"

namespace docproof {

std::vector<Annotation> annotationsOf(const Report &Run) {
  std::vector<Annotation> All;
  for (const auto &[Subject, Outcome] : Run.Results)
    if (Outcome.failed())
      All.push_back({Outcome.Where, oneLine(Outcome.Message) + "\n" + formatDetails(Outcome),
                     nameOf(Outcome.Why), /*IsError=*/true, &Subject});
  for (const Remark &Note : Run.Misses)
    All.push_back({Note.Where, Note.Message, "require"});
  for (const Remark &Note : Run.Warnings)
    All.push_back({Note.Where, Note.Message, "warning", /*IsError=*/false});
  if (!Run.StrictFaults.empty())
    for (const Remark &Note : Run.Unchecked)
      All.push_back({Note.Where, "unchecked: " + Note.Message, "unchecked", /*IsError=*/false});
  for (Annotation &Note : All)
    Note.Message = printable(StringRef(Note.Message).rtrim());
  return All;
}

} // namespace docproof

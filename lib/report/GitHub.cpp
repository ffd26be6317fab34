// Workflow commands, which GitHub Actions shows as annotations.

#include "lib/report/Diagnostic.h"
#include "lib/support/Files.h"

namespace docproof {

static std::string escaped(StringRef Text, StringRef Special) {
  std::string Out;
  for (char C : printable(Text.rtrim()))
    Out += Special.contains(C) ? "%" + llvm::toHex(StringRef(&C, 1)) : std::string(1, C);
  return Out;
}

static std::string annotation(StringRef Level, const Location &Where, StringRef Title,
                              StringRef Message) {
  constexpr StringRef InProperty = "%\n:,";
  return ("::" + Level + " file=" + escaped(displayPath(Where.File), InProperty) +
          ",line=" + Twine(Where.Line) + ",col=" + Twine(Where.Column) +
          ",title=" + escaped(Title, InProperty) + "::" + escaped(Message, "%\n") + "\n")
      .str();
}

std::string formatGitHub(const Report &Run) {
  std::string Out;
  for (const auto &[Subject, Outcome] : Run.Results)
    if (Outcome.failed())
      Out += annotation("error", Outcome.Where, Subject.Name,
                        oneLine(Outcome.Message) + "\n" + formatDetails(Outcome));
  for (const Remark &Each : Run.Misses)
    Out += annotation("error", Each.Where, "docproof", Each.Message);
  for (const Remark &Each : Run.Warnings)
    Out += annotation("warning", Each.Where, "docproof", Each.Message);
  return Out + formatSummary(Run) + "\n";
}

} // namespace docproof

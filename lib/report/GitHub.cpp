// Workflow commands, which GitHub Actions shows as annotations.

#include "lib/report/Diagnostic.h"

namespace docproof {

static std::string escaped(StringRef Text, StringRef Special) {
  std::string Out;
  for (char C : printable(Text.rtrim()))
    Out += Special.contains(C) ? "%" + llvm::toHex(StringRef(&C, 1)) : std::string(1, C);
  return Out;
}

static std::string annotation(SourceLines &Sources, StringRef Level, const Location &Where,
                              StringRef Title, StringRef Message) {
  constexpr StringRef InProperty = "%\n:,";
  auto [Begin, End] = Sources.inCharacters(Where);
  return ("::" + Level + " file=" + escaped(repositoryPath(Where.File), InProperty) +
          ",line=" + Twine(Where.Line) + ",col=" + Twine(Begin) +
          ",endColumn=" + Twine(std::max(Begin, End - 1)) + ",title=" + escaped(Title, InProperty) +
          "::" + escaped(Message, "%\n") + "\n")
      .str();
}

std::string formatGitHub(const Report &Run) {
  SourceLines Sources;
  std::string Out;
  for (const auto &[Subject, Outcome] : Run.Results)
    if (Outcome.failed())
      Out += annotation(Sources, "error", Outcome.Where, Subject.Name,
                        oneLine(Outcome.Message) + "\n" + formatDetails(Outcome));
  for (const Remark &Each : Run.Misses)
    Out += annotation(Sources, "error", Each.Where, "docproof", Each.Message);
  for (const Remark &Each : Run.Warnings)
    Out += annotation(Sources, "warning", Each.Where, "docproof", Each.Message);
  for (const Remark &Each : Run.StrictFaults ? ArrayRef(Run.Unchecked) : ArrayRef<Remark>())
    Out += annotation(Sources, "warning", Each.Where, "docproof", "unchecked: " + Each.Message);
  return Out + formatSummary(Run) + "\n";
}

} // namespace docproof

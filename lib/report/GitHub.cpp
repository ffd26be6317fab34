// Workflow commands, which GitHub Actions shows as annotations.

#include "lib/report/Annotations.h"
#include "lib/report/Formats.h"
#include "lib/report/Places.h"

namespace docproof {

static std::string escaped(StringRef Text, StringRef Special) {
  std::string Out;
  for (char C : printable(Text))
    Out += Special.contains(C) ? "%" + llvm::toHex(StringRef(&C, 1)) : std::string(1, C);
  return Out;
}

static std::string property(StringRef Text) { return escaped(Text, "%\n:,"); }

std::string formatGitHub(const Report &Run) {
  SourceLines Sources;
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  for (const Annotation &Note : annotationsOf(Run)) {
    auto [Begin, End] = Sources.inCharacters(Note.Where);
    // GitHub's endColumn is the last column, not the one after it.
    Out << (Note.IsError ? "::error" : "::warning")
        << " file=" << property(repositoryPath(Note.Where.File)) << ",line=" << Note.Where.Line
        << ",col=" << Begin << ",endColumn=" << std::max(Begin, End - 1)
        << ",title=" << property(Note.Subject ? Note.Subject->Name : "docproof")
        << "::" << escaped(Note.Message, "%\n") << "\n";
  }
  return Text + formatSummary(Run) + "\n";
}

} // namespace docproof

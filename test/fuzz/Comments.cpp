#include "test/fuzz/Documents.h"
#include "test/fuzz/Fuzz.h"

using namespace docproof;

void fuzz(StringRef Input) {
  static const auto Settings =
      std::make_shared<const Config>(Config{.Blocks = BlockPolicy::Run,
                                            .Markers = {"->", "==", "prints"},
                                            .OutputCommands = {{"out", "eout"}}});
  for (FileKind Kind : {FileKind::Header, FileKind::Markdown, FileKind::Rst, FileKind::AsciiDoc,
                        FileKind::Doxygen}) {
    Document File = extractedAlone(Input, Kind, Settings);
    require(File.Examples.empty() || mayHoldExamples(Input, Kind, *Settings));
    for (const Example &Subject : File.Examples)
      require(Subject.Where.Line > 0 && (Subject.Malformed || !Subject.Steps.empty()));
  }
}

#include "lib/extract/Extract.h"
#include "test/fuzz/Fuzz.h"

using namespace docproof;

void fuzz(StringRef Input) {
  static const auto Settings =
      std::make_shared<const Config>(Config{.Blocks = BlockPolicy::Run,
                                            .Markers = {"->", "==", "prints"},
                                            .OutputCommands = {{"out", "eout"}}});
  for (FileKind Kind : {FileKind::Header, FileKind::Markdown, FileKind::Rst, FileKind::AsciiDoc,
                        FileKind::Doxygen}) {
    Document File{"/file", Kind, Settings, Input.str()};
    llvm::cantFail(extractExamples(File, [](StringRef Tag) { return Tag == "sh" ? "/sh" : ""; }));
    require(File.Examples.empty() || mayHoldExamples(Input, Kind, *Settings));
    for (const Example &Each : File.Examples)
      require(Each.Where.Line > 0 && (Each.Malformed || !Each.Steps.empty()));
  }
}

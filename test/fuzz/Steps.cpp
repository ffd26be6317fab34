#include "lib/extract/PlainBlock.h"
#include "lib/extract/Transcript.h"
#include "lib/generate/Chunks.h"
#include "lib/generate/Generate.h"
#include "lib/parse/Preprocessed.h"
#include "test/fuzz/Fuzz.h"

using namespace docproof;

void fuzz(StringRef Input) {
  static const Preprocessed Contents =
      readPreprocessed("# 1 \"main\"\n#define LOOP(x) for (x;;)\nnamespace lib {}\n", {}, {});
  Lines Text;
  for (StringRef Row : llvm::split(Input, '\n'))
    Text.push_back({Row.str(), static_cast<unsigned>(Text.size() + 1)});
  Example Subject{.Where = {"/file", 1}};
  bool IsTranscript = findFirstPrompt(Text, ">>").has_value();
  Subject.IsProgram = !IsTranscript && definesMain(Text);
  Subject.Steps = IsTranscript ? readTranscript(Text, ">>", Notation::InBlock)
                               : readPlainBlock(Text, {.Markers = {"->", "==", "prints"}});
  for (Step &Part : Subject.Steps)
    readEnding(Part);
  if (findImbalance(Subject))
    return;
  preambleOf(Subject);
  for (Language Lang : {Language::C, Language::Cxx}) {
    auto Base = std::make_shared<Context>(Context{.Tools = {.With = {.Lang = Lang}}});
    Unit First = generateUnit(Subject, {Base, Contents.Names, {"lib"}});
    require(First.Refusal || !First.Code.empty());
    if (First.OnError.Retry)
      First.OnError.Retry({{"/file", 1, 9}});
  }
}

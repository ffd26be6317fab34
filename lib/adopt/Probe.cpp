#include "lib/adopt/Probe.h"

#include <re2/re2.h>

namespace docproof {

Expected<std::optional<size_t>> Probe::findFault(StringRef Before,
                                                 ArrayRef<std::string> Parts) const {
  std::string Code = Before.str();
  for (auto [Index, Part] : llvm::enumerate(Parts))
    Code += "#line 1 \"docproof-part-" + std::to_string(Index) + "\"\n" + Part + "\n";
  Expected<std::string> Source = writeSource(Services, With, Code);
  if (!Source)
    return Source.takeError();
  Strings Command = compilerCommand(With);
  Command.insert(Command.end(), {"-w", "-Wfatal-errors", "-fsyntax-only", *Source});
  Expected<Completion> Done = runTool(Services, "compile", Command);
  if (!Done)
    return Done.takeError();
  if (Done->succeeded() || Parts.empty())
    return std::nullopt;
  static const RE2 Named(R"(docproof-part-(\d+):)");
  size_t Index = Parts.size() - 1;
  RE2::PartialMatch(Done->Output, Named, &Index);
  return std::min(Index, Parts.size() - 1);
}

Expected<bool> Probe::preprocesses(StringRef Code) const {
  Expected<Preprocessing> Done = preprocess(Services, With, Code, {"-M"});
  if (!Done)
    return Done.takeError();
  return Done->Text.has_value();
}

Expected<Strings> Probe::findAbsent(ArrayRef<std::string> Headers) const {
  auto SignOf = [](size_t Index) { return "absent_" + std::to_string(Index) + "_"; };
  std::string Code;
  for (auto [Index, Header] : llvm::enumerate(Headers))
    Code += "#if !__has_include(<" + Header + ">)\n" + SignOf(Index) + "\n#endif\n";
  Expected<Preprocessing> Done = preprocess(Services, With, Code, {});
  if (!Done)
    return Done.takeError();
  Strings Absent;
  for (auto [Index, Header] : llvm::enumerate(Headers))
    if (Done->Text && StringRef(*Done->Text).contains(SignOf(Index)))
      Absent.push_back(Header);
  return Absent;
}

} // namespace docproof

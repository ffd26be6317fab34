#include "lib/parse/ToolInvoker.h"

#include "lib/support/Text.h"

namespace docproof {

constexpr auto ToolTimeout = std::chrono::minutes(10);

Strings compilerCommand(const Compiler &With, bool Optimizes) {
  // A precompiled header beside a header may be of any age. Only the first include can be replaced.
  Strings Command{With.Path, "-include", "/dev/null"};
  llvm::append_range(Command, With.Flags);
  llvm::append_range(Command, With.ModuleFlags);
  if (!Optimizes && !With.KeepsOptimization)
    Command.emplace_back("-O0");
  Command.emplace_back(With.needsLines() ? "-g1" : "-g0");
  return Command;
}

Expected<Completion> runTool(const ToolInvoker &Invoker, StringRef Activity, Strings Arguments) {
  Journal::Timer Timing(Invoker.Log, Activity);
  Invoker.Log.remark(quoteForShell(Arguments));
  Command Tool{Arguments, Invoker.Folder.path(), {"LC_ALL=C", "TMPDIR=" + Invoker.Folder.path()}};
  // It may start a server, which would go on using the scratch folder when that is gone.
  if (filename(Arguments.front()) == "sccache")
    Tool = {Arguments, "/", {"LC_ALL=C"}};
  Expected<Completion> Done = Invoker.Execute(Tool, ToolTimeout);
  if (!Done || Done->succeeded())
    return Done;
  if (Done->TimedOut)
    return makeError(Arguments.front() + " did not finish within " + formatDuration(ToolTimeout));
  if (Done->Output.contains("No space left on device"))
    return makeError("no space left on the device that holds " + Invoker.Folder.path());
  if (StringRef(Done->Output).trim().empty())
    Done->Output = "error: " + filename(Arguments.front()).str() + " " + Done->How.describe();
  return Done;
}

Expected<std::string> writeSource(const ToolInvoker &Invoker, const Compiler &With,
                                  StringRef Source) {
  std::string Path = Invoker.Folder.newPath("examples", With.extension());
  if (Error Failure = writeFile(Path, Source))
    return Failure;
  return Path;
}

Expected<Strings> readInputs(const ToolInvoker &Invoker, StringRef RulePath) {
  Expected<std::string> Rule = readBytes(RulePath);
  if (!Rule)
    return Rule.takeError();
  Strings Paths = parseMakeRule(*Rule);
  std::erase_if(Paths, [&](StringRef Path) {
    return !Path.starts_with("/") || Path == "/dev/null" || Path.ends_with(".pcm") ||
           isInside(Path, Invoker.Folder.path());
  });
  return Paths;
}

Expected<Preprocessing> preprocessFile(const ToolInvoker &Invoker, const Compiler &With,
                                       StringRef Path, ArrayRef<std::string> Flags) {
  std::string Output = Invoker.Folder.newPath("preprocessed", ".i");
  Strings Command = compilerCommand(With);
  llvm::append_range(Command, Flags);
  Command.insert(Command.end(), {"-E", Path.str(), "-o", Output});
  Expected<Completion> Done = runTool(Invoker, "preprocess", std::move(Command));
  if (!Done)
    return Done.takeError();
  if (!Done->succeeded())
    return Preprocessing{.Messages = std::move(Done->Output)};
  Expected<std::string> Text = readBytes(Output);
  if (!Text)
    return makeError(With.Path + " is not a working compiler: " + toString(Text.takeError()));
  removeTree(Output);
  return Preprocessing{std::move(*Text), std::move(Done->Output)};
}

Expected<Preprocessing> preprocess(const ToolInvoker &Invoker, const Compiler &With,
                                   StringRef Source, ArrayRef<std::string> Flags) {
  Expected<std::string> Path = writeSource(Invoker, With, Source);
  if (!Path)
    return Path.takeError();
  return preprocessFile(Invoker, With, *Path, Flags);
}

} // namespace docproof

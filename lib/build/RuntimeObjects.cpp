#include "lib/build/RuntimeObjects.h"

#include "lib/build/Diagnostics.h"
#include "lib/generate/Runtime.h"

namespace docproof {

/// Keeps only the flags that choose the target, so that the project's own macros and headers
/// cannot reach the runtime.
static Compiler forTargetOnly(const Compiler &With) {
  Compiler Bare{.Path = With.Path,
                .Lang = With.Lang,
                .Identity = With.Identity,
                .KeepsLines = With.KeepsLines};
  for (size_t I = 0; I < With.Flags.size(); ++I) {
    StringRef Flag = With.Flags[I];
    bool TakesValue = isOneOf(Flag, {"-target", "--sysroot", "-isysroot", "-B"});
    if (TakesValue && I + 1 < With.Flags.size())
      Bare.Flags.insert(Bare.Flags.end(), {Flag.str(), With.Flags[++I]});
    else if (Flag != "-mllvm" &&
             startsWithOneOf(Flag, {"-m", "--target", "--sysroot", "-B", "--gcc-"}))
      Bare.Flags.push_back(Flag.str());
  }
  return Bare;
}

static Expected<std::string> build(const ToolInvoker &Invoker, const Cache &Store,
                                   const Compiler &With) {
  std::string Path = Invoker.Folder.newPath("runtime", ".o");
  if (std::optional<std::string> Cached = Store.load("runtime", With.key())) {
    if (Error Failure = writeFile(Path, *Cached))
      return Failure;
    return Path;
  }
  Expected<std::string> Source = writeSource(
      Invoker, With,
      runtimeSource(/*IsStandalone=*/false) +
          (With.KeepsLines ? ("#include \"" + RuntimeFolder + "/Trace.c\"\n").str() : ""));
  if (!Source)
    return Source.takeError();
  Strings Command = compilerCommand(With);
  Command.insert(Command.end(), {"-fPIC", "-c", *Source, "-o", Path});
  Expected<Completion> Done = runTool(Invoker, "compile runtime", std::move(Command));
  if (!Done)
    return Done.takeError();
  if (!Done->succeeded())
    return makeError(With.Path + " cannot compile docproof's runtime: " +
                     parseErrors(Done->Output).front().Message);
  if (auto Bytes = llvm::expectedToStdOptional(readBytes(Path)))
    Store.store("runtime", With.key(), *Bytes);
  return Path;
}

Expected<std::string> RuntimeObjects::objectFor(const Compiler &With) {
  Compiler Bare = forTargetOnly(With);
  return Paths.get(Bare.key(), [&] { return build(Invoker, Store, Bare); });
}

} // namespace docproof

#include "lib/build/RunLinker.h"

#include "lib/build/Diagnostics.h"
#include "lib/platform/LinkCommand.h"
#include "lib/platform/Messages.h"
#include "lib/support/Serial.h"

namespace docproof {

static Expected<Strings> commandFor(RuntimeObjects &Runtimes, const Toolchain &Tools,
                                    const Part &Examples, const Assembly &With,
                                    const LinkExtras &Extras, const std::string &Output) {
  Expected<std::string> Runtime = Runtimes.objectFor(Tools.With);
  if (!Runtime)
    return Runtime.takeError();
  // The runtime must follow the examples at once: see docproof_start_libraries.
  Strings Objects{Output + ".o", *Runtime};
  Symbols Bypassed = With.WrappedInside;
  std::erase_if(Bypassed, [&](StringRef Name) { return Examples.Contents.Defined.contains(Name); });
  Expected<std::string> Bytes = Bypassed.empty() ? Examples.Bytes->getBuffer().str()
                                                 : bypassWrappers(*Examples.Bytes, Bypassed);
  if (Error Failure = Bytes ? writeFile(Objects.front(), *Bytes) : Bytes.takeError())
    return Failure;
  llvm::append_range(Objects, With.Objects);
  for (const auto &[Symbol, IsThreadLocal] : Extras.Stubs)
    Objects.push_back(standInOption(Symbol, IsThreadLocal));
  if (Error Failure = addPrivacyOptions(Extras.Private, Output + ".map", Objects))
    return Failure;
  // Debug information is slow to link and large to keep.
  if (!Tools.With.needsLines())
    Objects.push_back(StripOption.str());

  Strings Inputs = With.Arguments;
  llvm::append_range(Inputs, Extras.Libraries);
  Strings Command = linkCommand(Tools, With.Sources, Objects, Inputs, Extras.NeedsCxx);
  Command.insert(Command.end(), {"-o", Output});
  return Command;
}

/// The default linker has the last word on whatever a quicker one refuses.
static Expected<Completion> run(const BuildServices &Services, const Toolchain &Tools,
                                const Strings &Command) {
  if (std::string Option = quickLinkerOption(Tools); !Option.empty()) {
    Strings Quick = Command;
    Quick.push_back(Option);
    if (Expected<Completion> Done = runTool(Services, "link", Quick); !Done || Done->succeeded())
      return Done;
  }
  Expected<Completion> Done = runTool(Services, "link", Command);
  if (auto Row = Done && !Done->succeeded() ? findMissingLinkInput(Done->Output) : std::nullopt)
    return makeError("cannot link: " + *Row);
  return Done;
}

Expected<LinkOutcome> runLinker(const BuildServices &Services, RuntimeObjects &Runtimes,
                                const Toolchain &Tools, const Part &Examples, const Assembly &With,
                                const LinkExtras &Extras) {
  Encoder Parts;
  Parts(Services.Inputs.factsOf(Tools.With).Identity, Examples.Identity, With.Identity,
        Extras.Stubs, Extras.Private, Extras.NeedsCxx);
  for (const std::string &Path : Extras.Libraries)
    Parts(stampOf(Path));
  Digest Key = digestOf(Parts.Bytes);
  bool IsCacheable = !With.Identity.empty();
  std::string Output = Services.Folder.newPath("program");
  if (auto Messages = IsCacheable ? Services.Store.load("unlinked", Key) : std::nullopt)
    return LinkOutcome{.Messages = *Messages};
  if (auto Program = IsCacheable ? Services.Store.load("program", Key) : std::nullopt) {
    if (Error Failure = writeFile(Output, *Program, 0700))
      return Failure;
    return LinkOutcome{Output};
  }

  Expected<Strings> Command = commandFor(Runtimes, Tools, Examples, With, Extras, Output);
  Expected<Completion> Done = Command ? run(Services, Tools, *Command) : Command.takeError();
  if (!Done)
    return Done.takeError();
  // A build that runs meanwhile may have replaced an object since it was found current.
  for (const Part *Object : With.Parts)
    if (Object->IsFromBuild && stampOf(Object->Path) != Object->Identity)
      return makeError(displayPath(Object->Path) + " changed during the run; run docproof again");
  if (!Done->succeeded()) {
    // Any other failure may be the machine's.
    if (IsCacheable && !parseUndefinedSymbols(Done->Output).empty())
      Services.Store.store("unlinked", Key, Done->Output);
    return LinkOutcome{.Messages = Done->Output};
  }
  if (auto Program = IsCacheable ? llvm::expectedToStdOptional(readBytes(Output)) : std::nullopt)
    Services.Store.store("program", Key, *Program);
  return LinkOutcome{Output};
}

} // namespace docproof

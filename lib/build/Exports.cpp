#include "lib/build/Exports.h"

#include "lib/platform/LinkCommand.h"
#include "lib/support/Serial.h"

namespace docproof {
namespace {

/// A shared library that has version scripts.
struct ScriptedLibrary {
  const Compiler *With = nullptr;
  Symbols Defined;
};

/// Scripts have patterns, demangled names and rules of precedence, so the linker is asked, with a
/// library that has only the names.
Expected<Symbols> findKeptLocal(const BuildServices &Services, const ScriptedLibrary &Subject,
                                const Strings &Scripts) {
  Strings Names;
  // One that its source gives a version, as in `name@@V2`, needs no line in a script.
  llvm::copy_if(Subject.Defined, std::back_inserter(Names), [&](const std::string &Name) {
    auto Next = Subject.Defined.lower_bound(Name + "@@");
    return !Name.contains('@') &&
           (Next == Subject.Defined.end() || !Next->starts_with(Name + "@@"));
  });
  Strings Question{assemblyDefining(Names), Subject.With->key()};
  for (const std::string &Script : Scripts) {
    if (!isFile(Script))
      return makeError("the version script " + displayPath(Script) +
                       " does not exist; build the project, or configure it again");
    if (Error Failure = readBytes(Script).moveInto(Question.emplace_back()))
      return Failure;
  }
  Digest Key = digestOfParts(Question);
  if (auto Cached = decode<Strings>(Services.Store.load("local", Key)))
    return Symbols(Cached->begin(), Cached->end());

  std::string Source = Services.Folder.newPath("names", ".s");
  if (Error Failure = writeFile(Source, Question.front()))
    return Failure;
  std::string Output = Source + ".so";
  Strings Command = sharedLinkCommand(*Subject.With, Source, Scripts);
  Command.insert(Command.end(), {"-o", Output});
  Expected<Completion> Done = runTool(Services, "link", std::move(Command));
  if (!Done)
    return Done.takeError();
  if (!Done->succeeded())
    return makeError("cannot link the library with its version script " +
                     displayPath(Scripts.front()) + ": " + StringRef(Done->Output).trim());
  Expected<std::string> Bytes = readBytes(Output);
  Expected<ObjectFile> Linked = Bytes ? ObjectFile::parse({*Bytes, ""}) : Bytes.takeError();
  if (!Linked)
    return Linked.takeError();
  Strings Local;
  llvm::copy_if(Names, std::back_inserter(Local),
                [&](StringRef Name) { return !Linked->Defined.contains(Name); });
  Services.Store.store("local", Key, encode(Local));
  return Symbols(Local.begin(), Local.end());
}

} // namespace

Expected<Symbols> findUnexported(const BuildServices &Services, const LibrarySources &Sources,
                                 ArrayRef<const Part *> Objects) {
  Symbols Unexported;
  std::map<Strings, ScriptedLibrary> ByScripts;
  for (auto [Source, Object] : llvm::zip(Sources, Objects)) {
    if (!Source.OffersOnlyExports)
      continue;
    ScriptedLibrary *Scripted =
        Source.VersionScripts.empty() ? nullptr : &ByScripts[Source.VersionScripts];
    if (Scripted)
      Scripted->With = &Source.With;
    // Contents leaves out the instances of templates, which are many and slow to read.
    std::optional<ObjectFile> Whole =
        Scripted || Source.With.hasFlag({"-fvisibility=hidden"})
            ? llvm::expectedToStdOptional(ObjectFile::parse(*Object->Bytes))
            : std::nullopt;
    for (const auto &[Name, Symbol] : (Whole ? *Whole : Object->Contents).Defined)
      if (Symbol.IsHidden || (Source.IsAllHidden && !Symbol.IsWeak))
        Unexported.insert(Name.str());
      else if (Scripted)
        Scripted->Defined.insert(Name.str());
  }
  for (const auto &[Scripts, Subject] : ByScripts) {
    Expected<Symbols> Local = findKeptLocal(Services, Subject, Scripts);
    if (!Local)
      return Local.takeError();
    Unexported.merge(*Local);
  }
  std::erase_if(Unexported, [](const std::string &Name) {
    return Name.starts_with("DW.ref.") || isSystemSymbol(Name);
  });
  return Unexported;
}

} // namespace docproof

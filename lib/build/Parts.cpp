#include "lib/build/Parts.h"

#include "lib/build/Compile.h"
#include "lib/build/MovedCode.h"
#include "lib/model/Document.h"
#include "lib/support/Serial.h"

#include "llvm/Object/Archive.h"
#include "llvm/Support/FileSystem.h"

namespace docproof {
namespace {

/// What the cache knows of a source.
struct SourceRecord {
  InputRecord Read;
  /// The object, or else the path and stamp of the build's.
  std::string Bytes;
  std::string BuiltPath;
  std::string BuiltStamp;
  /// Code has moved since the object was made.
  bool HasOldLines = false;
};

void fieldsOf(SourceRecord &R, auto &Visit) {
  Visit(R.Read, R.Bytes, R.BuiltPath, R.BuiltStamp, R.HasOldLines);
}

bool mayUseBuild(const LibrarySource &Source, SourceMode Mode) {
  return Mode != SourceMode::Compile && Source.FindBuilt;
}

Digest keyOf(const LibrarySource &Source, SourceMode Mode) {
  return digestOfParts({Source.Path, Source.With.key(), mayUseBuild(Source, Mode) ? "built" : ""});
}

/// Within a run, each mode has objects of its own.
Digest keyInRun(const LibrarySource &Source, SourceMode Mode) {
  return keyOf(Source, Mode) + std::to_string(std::to_underlying(Mode));
}

Part readPart(std::string Name, std::shared_ptr<llvm::MemoryBuffer> Bytes) {
  auto Contents =
      llvm::expectedToStdOptional(ObjectFile::parse(*Bytes, ObjectFile::Depth::Symbols));
  return {.Name = std::move(Name),
          .Bytes = std::move(Bytes),
          .Contents = std::move(Contents).value_or(ObjectFile())};
}

Part openPart(StringRef Name, const std::string &Path) {
  auto Bytes =
      llvm::MemoryBuffer::getFile(Path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
  Part Result =
      readPart(displayPath(Name), Bytes ? std::move(*Bytes) : llvm::MemoryBuffer::getMemBuffer(""));
  Result.Path = Path;
  Result.Identity = stampOf(Path);
  return Result;
}

/// Compiles \p Source. Returns its first error, if it has one.
Expected<std::string> compile(const BuildServices &Services, const LibrarySource &Source,
                              SourceMode Mode, const std::string &Output, Strings &Read) {
  // Optimised as the build's own would be, so that either object gives the same verdict.
  Strings Command = objectCommand(Services, Source.With, /*Optimizes=*/true);
  // Line tables take time, so one that stands in for the build's object has them only if that would.
  if (!mayUseBuild(Source, Mode) || Source.With.hasFlag({"-g"}))
    Command.emplace_back("-g1");
  Command.insert(Command.end(), {Source.Path, "-o", Output, "-MD", "-MF", Output + ".d"});
  Expected<Completion> Done = runTool(Services, "compile sources", std::move(Command));
  if (!Done)
    return Done.takeError();
  // Plain assembly leaves no list.
  Read = llvm::expectedToStdOptional(readInputs(Services, Output + ".d")).value_or(Strings());
  if (Done->succeeded())
    return "";
  CompileError First = parseErrors(Done->Output).front();
  return (First.Where.File.empty()
              ? ""
              : displayPath(First.Where.File) + ":" + std::to_string(First.Where.Line) + ": ") +
         First.Message;
}

std::optional<SourceRecord> findInBuild(const BuildServices &Services,
                                        const LibrarySource &Source) {
  std::optional<BuiltObject> Built = Source.FindBuilt();
  if (!Built)
    return std::nullopt;
  auto Read = Services.Inputs.record(Source.With, Built->Inputs, Built->StartedAt);
  if (!Read || changeTime(realPath(Source.With.Path)) >= Built->StartedAt ||
      llvm::any_of(Source.With.Modules, [&](const ModuleFile &Module) {
        return writeTime(Module.Path) > Built->StartedAt;
      }))
    return std::nullopt;
  return SourceRecord{*Read, "", Built->Path, stampOf(Built->Path)};
}

/// \p Old, if its object is still good although code has moved in \p Moved.
std::optional<SourceRecord> renew(const BuildServices &Services, const LibrarySource &Source,
                                  SourceRecord Old, ArrayRef<std::string> Moved) {
  if (mayDependOnPlaces(Services, Source,
                        Old.BuiltPath.empty() ? Old.Bytes : readIfPresent(Old.BuiltPath), Moved))
    return std::nullopt;
  auto Read = Services.Inputs.record(Source.With, Old.Read.Files, Services.Folder.madeAt());
  if (!Read)
    return std::nullopt;
  Old.Read = std::move(*Read);
  Old.HasOldLines = true;
  return Old;
}

/// An object that needs no compiling, from the cache or the build.
std::optional<SourceRecord> findCurrent(const BuildServices &Services, const LibrarySource &Source,
                                        SourceMode Mode, const Digest &Key) {
  std::optional<SourceRecord> Cached = decode<SourceRecord>(Services.Store.load("source", Key));
  std::optional<Strings> Moved;
  if (Cached && stampOf(Cached->BuiltPath) == Cached->BuiltStamp &&
      (!Cached->HasOldLines || Mode == SourceMode::MayUseBuild))
    Moved = Services.Inputs.findMovedFiles(Source.With, Cached->Read);
  if (Moved && Moved->empty())
    return Cached;
  auto Found = mayUseBuild(Source, Mode) ? findInBuild(Services, Source) : std::nullopt;
  if (!Found && Moved && Mode == SourceMode::MayUseBuild)
    Found = renew(Services, Source, std::move(*Cached), *Moved);
  if (Found)
    Services.Store.store("source", Key, encode(*Found));
  return Found;
}

} // namespace

Expected<Part> PartStore::obtain(LibrarySource Source, SourceMode Mode) const {
  if (!Source.Problem.empty())
    return makeError(Source.Problem);
  Digest Key = keyOf(Source, Mode);
  if (Error Failure = Modules.provide(Source.With, Services.Folder.path()))
    return Failure;
  std::optional<SourceRecord> Cached = findCurrent(Services, Source, Mode, Key);
  if (Cached && !Cached->BuiltPath.empty()) {
    Part Result = openPart(Source.Path, Cached->BuiltPath);
    Result.Inputs = std::move(Cached->Read.Files);
    Result.IsFromBuild = true;
    return Result;
  }

  std::string Path = Services.Folder.newPath("source", ".o");
  Strings Read = Cached ? Cached->Read.Files : Strings();
  std::string Problem;
  if (Error Failure = Cached ? writeFile(Path, Cached->Bytes)
                             : compile(Services, Source, Mode, Path, Read).moveInto(Problem))
    return Failure;
  Part Result = openPart(Source.Path, Path);
  Result.Identity = digestOf(Result.Bytes->getBuffer());
  Result.Problem = Problem;
  Result.Inputs = Read.empty() ? Strings{Source.Path} : Read;
  if (!Cached && Problem.empty() && llvm::is_contained(Read, Source.Path))
    if (auto Record = Services.Inputs.record(Source.With, Read, Services.Folder.madeAt()))
      Services.Store.store("source", Key,
                           encode(SourceRecord{*Record, Result.Bytes->getBuffer().str()}));
  return Result;
}

Expected<const Part *> PartStore::objectOf(const LibrarySource &Source, SourceMode Mode) {
  auto Found = Objects.get(keyInRun(Source, Mode), [&]() -> Expected<std::shared_ptr<const Part>> {
    Expected<Part> Made = obtain(Source, Mode);
    if (!Made)
      return Made.takeError();
    return std::make_shared<const Part>(std::move(*Made));
  });
  if (!Found)
    return Found.takeError();
  return Found->get();
}

Error PartStore::takeUnclaimed(const LibrarySources &Sources, SourceMode Mode) {
  for (const LibrarySource &Source : Sources) {
    Digest Key = keyInRun(Source, Mode);
    if (std::scoped_lock Lock(Mutex); !Claimed.insert(Key).second)
      continue;
    if (Error Failure = objectOf(Source, Mode).takeError())
      return Failure;
  }
  return Error::success();
}

Expected<std::vector<const Part *>> PartStore::objectsOf(const LibrarySources &Sources,
                                                         SourceMode Mode) {
  auto Wanted = std::make_shared<LibrarySources>(Sources);
  for (size_t Helper = 1; Helper < std::min<size_t>(Services.Pool.size(), Sources.size()); ++Helper)
    Services.Pool.add([this, Wanted, Mode] { return takeUnclaimed(*Wanted, Mode); });
  if (Error Failure = takeUnclaimed(Sources, Mode))
    return Failure;
  std::vector<const Part *> All;
  for (const LibrarySource &Source : Sources)
    if (Error Failure = objectOf(Source, Mode).moveInto(All.emplace_back()))
      return Failure;
  return All;
}

const std::vector<Part> &PartStore::partsIn(const std::string &Path) {
  return Files.get(Path, [&] {
    Part Whole = openPart(Path, Path);
    auto Archive = llvm::expectedToStdOptional(llvm::object::Archive::create(*Whole.Bytes));
    if (!Archive)
      return std::vector<Part>{std::move(Whole)};
    std::vector<Part> Members;
    Error Failure = Error::success();
    for (const llvm::object::Archive::Child &Member : (*Archive)->children(Failure))
      if (auto Bytes = llvm::expectedToStdOptional(Member.getMemoryBufferRef())) {
        Members.push_back(readPart((Whole.Name + "(" + Bytes->getBufferIdentifier() + ")").str(),
                                   llvm::MemoryBuffer::getMemBufferCopy(Bytes->getBuffer())));
        Members.back().Identity = digestOf(Bytes->getBuffer());
      }
    // The linker names the fault in a damaged one.
    llvm::consumeError(std::move(Failure));
    return Members;
  });
}

const llvm::StringMap<Strings> &PartStore::sourcesBelow(const std::string &Folder) {
  return Folders.get(Folder, [&] {
    llvm::StringMap<Strings> ByName;
    std::error_code Unreadable;
    for (llvm::sys::fs::recursive_directory_iterator Entry(Folder, Unreadable, false), End;
         Entry != End; Entry.increment(Unreadable))
      if (StringRef Name = filename(Entry->path()); Name == ".git")
        Entry.no_push();
      else if (kindOfFile(Name) == FileKind::Source)
        ByName[Name].push_back(Entry->path());
    return ByName;
  });
}

} // namespace docproof

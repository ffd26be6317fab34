#include "lib/build/UnitCache.h"

#include "lib/support/Serial.h"

namespace docproof {

/// Errors hold line numbers, so they are kept under the exact key.
static Digest keyOf(const Unit &Subject, bool IsExact) {
  Encoder Parts;
  Parts(Subject.Caching.Shape, Subject.Prologue.StandardHeaders, Subject.Runs,
        Subject.Batching.IsTimed);
  if (IsExact || Subject.Caching.SeesLines)
    Parts(Subject.Base->Layout, Subject.FirstLine, IsExact);
  if (IsExact && Subject.OnError.Rejection)
    Parts(Subject.OnError.Rejection->Text);
  return digestOf(Parts.Bytes);
}

UnitCache::Index &UnitCache::indexOf(const Unit &Subject) {
  const Context &Base = *Subject.Base;
  const std::string &File = Subject.OnError.Written.back().File;
  Index *&Shortcut = Shortcuts[{&Base, File}];
  if (Shortcut)
    return *Shortcut;
  Digest Key = digestOfParts({Base.Content, Services.Inputs.factsOf(Base.Tools.With).Identity, File,
                              Base.AddsNothing ? "bare" : ""});
  auto [Entry, IsNew] = Indices.try_emplace(Key);
  if (IsNew)
    if (auto Stored = decode<std::map<Digest, Record>>(Services.Store.load("index", Key)))
      Entry->second = {.Records = std::move(*Stored), .WasStored = true};
  // Old versions of edited examples pile up.
  constexpr size_t MostRecords = 20000;
  if (IsNew && Entry->second.Records.size() > MostRecords)
    Entry->second.Records.clear();
  Shortcut = &Entry->second;
  return *Shortcut;
}

std::optional<UnitCache::Record> UnitCache::find(const Unit &Subject) {
  std::scoped_lock Lock(Mutex);
  const auto &Records = indexOf(Subject).Records;
  for (bool IsExact : {false, true})
    if (auto Found = Records.find(keyOf(Subject, IsExact)); Found != Records.end())
      return Found->second;
  return std::nullopt;
}

bool UnitCache::knowsContextOf(const Unit &Subject) {
  std::scoped_lock Lock(Mutex);
  return indexOf(Subject).WasStored;
}

bool UnitCache::noteFiles(ArrayRef<const Unit *> Members) {
  bool HasSeen = false;
  llvm::StringSet<> Files;
  for (const Unit *Member : Members) {
    if (!Files.insert(Member->OnError.Written.back().File).second)
      continue;
    if (Services.Store.load("seen", Member->OnError.Written.back().File))
      HasSeen = true;
    else
      Services.Store.store("seen", Member->OnError.Written.back().File, "");
  }
  return HasSeen;
}

const Digest &UnitCache::digestOfFile(const std::string &Path) {
  return Digests.get(Path, [&] {
    auto Bytes = llvm::expectedToStdOptional(readBytes(Path));
    return Bytes ? digestOf(*Bytes) : Digest();
  });
}

/// The files that went into an object and that its units' keys do not cover.
using OtherInputs = std::map<std::string, Digest>;

std::optional<CompiledObject> UnitCache::load(const Digest &Object) {
  auto Stored =
      decode<std::pair<CompiledObject, OtherInputs>>(Services.Store.load("object", Object));
  if (!Stored || llvm::any_of(Stored->second, [&](const auto &Input) {
        return digestOfFile(Input.first) != Input.second;
      }))
    return std::nullopt;
  return std::move(Stored->first);
}

void UnitCache::addObject(ArrayRef<const Unit *> Members, const CompiledObject &Object,
                          ArrayRef<std::string> Read) {
  llvm::StringSet<> Covered;
  // The keys come from text that was preprocessed without optimisation.
  if (!Members.front()->Batching.IsTimed)
    for (const Context *Base : contextsOf(Members))
      for (const std::string &Path : *Base->Dependencies)
        Covered.insert(Path);
  OtherInputs Others;
  for (const std::string &Path : Read)
    if (!Covered.contains(Path) && !Covered.contains(realPath(Path)))
      Others[Path] = digestOfFile(Path);
  // The keys were taken before the compiler read these, and the digests after.
  if (Services.Folder.isOlderThanAny(Read))
    return;
  std::string Bytes =
      encode(std::pair<const CompiledObject &, const OtherInputs &>(Object, Others));
  Digest Key = digestOf(Bytes);
  Services.Store.store("object", Key, Bytes);
  std::scoped_lock Lock(Mutex);
  for (const Unit *Member : Members) {
    Index &Into = indexOf(*Member);
    Into.Records[keyOf(*Member, false)] = {Key, Member->FirstLine, {}};
    Into.HasChanged = true;
  }
}

void UnitCache::addErrors(const Unit &Subject, const CompileErrors &Errors) {
  // A failed compile leaves no list of what it read.
  if (Subject.Caching.LooksForFiles || Subject.Batching.IsTimed || llvm::any_of(Errors, isFatal))
    return;
  std::scoped_lock Lock(Mutex);
  auto [Checked, IsNew] = IsUnchanged.try_emplace(Subject.Base->Dependencies.get());
  if (IsNew)
    Checked->second =
        !Services.Folder.isOlderThanAny(*Subject.Base->Dependencies) &&
        !Services.Inputs.embedsData(Subject.Base->Tools.With, *Subject.Base->Dependencies);
  if (!Checked->second)
    return;
  Index &Into = indexOf(Subject);
  Into.Records.erase(keyOf(Subject, false));
  Into.Records[keyOf(Subject, true)] = {.Errors = Errors};
  Into.HasChanged = true;
}

void UnitCache::save() {
  std::scoped_lock Lock(Mutex);
  for (const auto &[Key, Stored] : Indices)
    if (Stored.HasChanged)
      Services.Store.store("index", Key, encode(Stored.Records));
}

} // namespace docproof

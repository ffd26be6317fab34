// A library is linked from parts: an object for each of its sources, and each object or archive
// member that the user names. Many programs need the same parts, so each is compiled or read once
// in a run.

#ifndef DOCPROOF_BUILD_PARTS_H
#define DOCPROOF_BUILD_PARTS_H

#include "lib/parse/BuildServices.h"
#include "lib/platform/ObjectFile.h"

#include "lib/build/ModuleFiles.h"
#include "llvm/Support/MemoryBuffer.h"

namespace docproof {

struct Part {
  /// For messages: a source, an object, or `archive(member)`.
  std::string Name;
  /// The file to link. Empty for an archive's member.
  std::string Path;
  /// Changes when the object does.
  std::string Identity;
  std::shared_ptr<llvm::MemoryBuffer> Bytes;
  /// Empty if only a linker can read it, as with link-time optimisation.
  ObjectFile Contents;
  /// The rest is for a source: its first error, and the files that it read.
  std::string Problem;
  Strings Inputs;
  bool IsFromBuild = false;
};

enum class SourceMode : uint8_t {
  /// Any object that behaves as a new one would.
  MayUseBuild,
  /// Not one whose code has moved since, as its line tables are old.
  WithCurrentLines,
  /// Nor one of the build's, which seldom has the section for each function that blame may need.
  Compile,
};

class PartStore {
public:
  PartStore(const BuildServices &Services, ModuleFiles &Modules)
      : Services(Services), Modules(Modules) {}

  /// Takes each source's object from the cache, else from the build, else from its compiler.
  /// Idle workers help.
  Expected<std::vector<const Part *>> objectsOf(const LibrarySources &Sources, SourceMode Mode);

  /// Gets the objects that no other worker has begun, and waits for none.
  Error takeUnclaimed(const LibrarySources &Sources, SourceMode Mode);

  /// An archive's members, or the file itself.
  const std::vector<Part> &partsIn(const std::string &Path);

  /// The sources that a part could have been compiled from, by their names. Ignored and generated
  /// files are among them.
  const llvm::StringMap<Strings> &sourcesBelow(const std::string &Folder);

private:
  Expected<const Part *> objectOf(const LibrarySource &Source, SourceMode Mode);
  Expected<Part> obtain(LibrarySource Source, SourceMode Mode) const;

  const BuildServices &Services;
  ModuleFiles &Modules;
  std::mutex Mutex;
  /// The sources that some worker has begun.
  llvm::StringSet<> Claimed;
  FallibleMemo<std::shared_ptr<const Part>> Objects;
  Memo<std::vector<Part>> Files;
  Memo<llvm::StringMap<Strings>> Folders;
};

} // namespace docproof

#endif

// The user's libraries, as the parts that a linker takes or leaves: the members
// of an archive, and a shared library or an object as a whole.

#ifndef DOCPROOF_BUILD_LIBRARIES_H
#define DOCPROOF_BUILD_LIBRARIES_H

#include "lib/build/ObjectFile.h"
#include "lib/support/Memo.h"

#include "llvm/Support/MemoryBuffer.h"

namespace docproof {

/// The files, among those that a linker's --trace lists in \p Output, that \p Inputs name.
Strings findLibraries(StringRef Output, ArrayRef<std::string> Inputs);

/// Those of \p Inputs that come under `--whole-archive`.
Strings takenWhole(ArrayRef<std::string> Inputs);

class LibraryIndex {
public:
  /// The part that defines \p Symbol in the first of \p Libraries to have one, or null.
  const ObjectFile *findDefinition(StringRef Symbol, ArrayRef<std::string> Libraries);

  std::vector<const ObjectFile *> partsOf(const std::string &Path);

private:
  struct Library {
    std::unique_ptr<llvm::MemoryBuffer> File;
    /// By symbol: the bytes of the part that defines it.
    llvm::StringMap<llvm::MemoryBufferRef> Parts;
    /// Keeps the members of a thin archive, which are files of their own.
    std::shared_ptr<void> Reader;
  };
  const Library &open(const std::string &Path);
  static Library read(const std::string &Path);
  const ObjectFile &part(llvm::MemoryBufferRef Bytes, StringRef Symbol);

  Memo<Library> Opened;
  Memo<ObjectFile> Parts;
};

} // namespace docproof

#endif

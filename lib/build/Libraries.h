// The user's libraries, as the parts that a linker takes or leaves: the members
// of an archive, and a shared library as a whole.

#ifndef DOCPROOF_BUILD_LIBRARIES_H
#define DOCPROOF_BUILD_LIBRARIES_H

#include "lib/build/ObjectFile.h"
#include "lib/support/Memo.h"

#include "llvm/Support/MemoryBuffer.h"

namespace docproof {

/// The files, among those that a linker's --trace lists in \p Output, that \p Inputs name.
Strings findLibraries(StringRef Output, ArrayRef<std::string> Inputs);

class LibraryIndex {
public:
  /// The part that defines \p Symbol in the first of \p Libraries to have one, or null.
  const ObjectFile *findDefinition(StringRef Symbol, ArrayRef<std::string> Libraries);

private:
  struct Library {
    std::unique_ptr<llvm::MemoryBuffer> File;
    /// By symbol: the bytes of the part that defines it.
    llvm::StringMap<llvm::MemoryBufferRef> Parts;
    /// Keeps the members of a thin archive, which are files of their own.
    std::shared_ptr<void> Reader;
  };
  static Library open(const std::string &Path);

  Memo<Library> Opened;
  Memo<ObjectFile> Parts;
};

} // namespace docproof

#endif

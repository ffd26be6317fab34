// A page or a public header takes its flags from one of the project's sources, but its reader's differ.
// The build's files do not say how. They do show what the project's own tests and programs get:
//
//     src/calc.c     -Iinclude -Isrc -DBUILDING
//     tests/main.c   -Iinclude                     so the reader has no -Isrc and no -DBUILDING

#ifndef DOCPROOF_PROJECT_READERFLAGS_H
#define DOCPROOF_PROJECT_READERFLAGS_H

#include "lib/project/Ownership.h"

namespace docproof {

struct ReaderFlags {
  /// Those of the source that the reader lacks.
  std::vector<TargetFlag> Private;
  /// The macros that the library gives only to its users.
  std::vector<TargetFlag> Added;

  std::vector<TargetFlag> appliedTo(std::vector<TargetFlag> Flags) const {
    std::erase_if(Flags, [&](const TargetFlag &Flag) { return llvm::is_contained(Private, Flag); });
    llvm::append_range(Flags, Added);
    return Flags;
  }
};

/// How the flags of a reader differ from those of the command at \p Command. \p Public are the public
/// headers that its source includes, and \p Named those that the examples include or stand in.
ReaderFlags findReaderFlags(const ProjectView &Project, size_t Command,
                            ArrayRef<std::string> Public, ArrayRef<std::string> Named);

} // namespace docproof

#endif

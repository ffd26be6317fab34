// A library's users get less of it than its own sources do: only its public headers, and from a
// shared library only what that exports. The build's files do not say so outright. But they show what the
// project's own tests and programs get, and what is installed.

#ifndef DOCPROOF_PROJECT_USERS_H
#define DOCPROOF_PROJECT_USERS_H

#include "lib/project/Ownership.h"

namespace docproof {

/// Whether users include \p Path: a header that is under `include/` or installed, and not named private.
bool isPublicHeader(const ProjectView &Project, StringRef Path);

/// Whether the source of the command at \p Command includes one of \p Headers.
bool includesAny(const ProjectView &Project, size_t Command, ArrayRef<std::string> Headers);

/// How a source's object reaches the library's users.
struct SharedHolder {
  const Target *Library = nullptr;
  /// It comes from an archive that the library hides.
  bool IsAllHidden = false;
};

/// By the indices of their commands: those sources of \p Chosen that users get only in a shared
/// library. The example sees \p Headers.
std::map<size_t, SharedHolder> findSharedSources(const ProjectView &Project,
                                                 const LibraryChoice &Chosen,
                                                 ArrayRef<std::string> Headers);

/// As in Library::Wrapped.
std::map<std::string, bool> findWrappedSymbols(const ProjectView &Project,
                                               const LibraryChoice &Chosen);

} // namespace docproof

#endif

// Finds the files under a folder that docproof reads. It stays out of build trees and of what git
// ignores, which hold copies of headers and other people's code.

#ifndef DOCPROOF_PROJECT_WALK_H
#define DOCPROOF_PROJECT_WALK_H

#include "lib/support/Basics.h"

namespace docproof {

/// Sources, headers and documents, in no order. Leaves out hidden folders, build
/// trees, links to folders, what git ignores, and folders that \p Enter refuses.
Expected<Strings> walkDirectory(StringRef Root, llvm::function_ref<bool(StringRef)> Enter);

/// The nearest folder at or above \p Directory that holds \p Name.
std::optional<std::string> findAbove(StringRef Directory, StringRef Name);

/// Whether a file with no extension, like <Eigen/Core>, is a header by its guard.
bool isBareHeader(const std::string &Path);

} // namespace docproof

#endif

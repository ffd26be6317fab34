// What a build has recorded of the objects that it made. Whether their inputs are unchanged is for
// the caller to find out.

#ifndef DOCPROOF_PROJECT_BUILTOBJECTS_H
#define DOCPROOF_PROJECT_BUILTOBJECTS_H

#include "lib/model/Toolchain.h"
#include "lib/project/Database.h"
#include "lib/support/Memo.h"

namespace docproof {

class BuiltObjects {
public:
  /// \p Folder is the top of the build tree.
  BuiltObjects(std::string Folder, const Database &Listed);

  /// Nothing unless the object was made after the database was written, and so by \p Command.
  std::optional<BuiltObject> find(const CompileCommand &Command) const;

  /// Whether \p Command's outputs, last written at \p WrittenAt, were made by that very command.
  bool wasRunAsListed(const CompileCommand &Command, int64_t WrittenAt) const;

  /// Fails unless each of \p Outputs, as Ninja spells them, was made by its present command.
  Error checkCommandsOf(ArrayRef<std::string> Outputs) const;

  /// The files that Ninja saw the command for \p Output read, such as headers.
  Strings loggedInputsOf(StringRef Output) const;

private:
  struct NinjaRecord {
    int64_t WrittenAt = 0;
    /// In nanoseconds from the start of its build.
    int64_t Began = 0;
    /// Negative if it is not known.
    int64_t Took = -1;
    std::vector<uint32_t> Inputs;
  };
  struct NinjaLogs {
    Strings Paths;
    int64_t LastBuildAt = 0;
    llvm::StringMap<NinjaRecord> ByObject;
  };
  NinjaLogs readNinjaLogs() const;
  /// What Ninja says that it would do for \p Outputs, and why.
  Expected<std::string> askNinja(ArrayRef<std::string> Outputs) const;

  std::string Folder;
  std::string NinjaFile = "build.ninja";
  int64_t ConfiguredAt;
  mutable Memo<NinjaLogs> Logs;
};

} // namespace docproof

#endif

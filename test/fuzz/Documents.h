#ifndef DOCPROOF_TEST_FUZZ_DOCUMENTS_H
#define DOCPROOF_TEST_FUZZ_DOCUMENTS_H

#include "lib/extract/Extract.h"
#include "lib/support/Files.h"

namespace docproof {

/// As the only file of an empty project, so that looking for what it includes is quick.
inline Document extractedAlone(StringRef Text, FileKind Kind,
                               std::shared_ptr<const Config> Settings) {
  static const auto Folder = llvm::cantFail(Scratch::create());
  Document File{Folder->path() + "/file", Kind, std::move(Settings), Text.str(), {Folder->path()}};
  llvm::cantFail(extractExamples(File, [](StringRef Tag) { return Tag == "sh" ? "/sh" : ""; }));
  return File;
}

} // namespace docproof

#endif

#ifndef DOCPROOF_TEST_UNIT_DOCUMENTS_H
#define DOCPROOF_TEST_UNIT_DOCUMENTS_H

#include "lib/extract/Extract.h"

namespace docproof {

inline std::string noRunner(StringRef) { return {}; }

inline Document extracted(StringRef Text, FileKind Kind = FileKind::Header, Config Settings = {}) {
  Document File{"/project/file", Kind, std::make_shared<const Config>(std::move(Settings)),
                Text.str()};
  llvm::cantFail(extractExamples(File, noRunner));
  return File;
}

} // namespace docproof

#endif

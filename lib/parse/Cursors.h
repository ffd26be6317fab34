// Conveniences over libclang's C interface.

#ifndef DOCPROOF_PARSE_CURSORS_H
#define DOCPROOF_PARSE_CURSORS_H

#include "lib/parse/Facts.h"

#include <clang-c/Index.h>

namespace docproof {

inline std::string take(CXString Text) {
  std::string Copy = StringRef(clang_getCString(Text)).str();
  clang_disposeString(Text);
  return Copy;
}

inline std::vector<CXCursor> childrenOf(CXCursor Parent) {
  std::vector<CXCursor> Children;
  clang_visitChildren(
      Parent,
      [](CXCursor Child, CXCursor, CXClientData All) {
        static_cast<std::vector<CXCursor> *>(All)->push_back(Child);
        return CXChildVisit_Continue;
      },
      &Children);
  return Children;
}

inline bool isClass(CXCursorKind Kind) {
  return llvm::is_contained({CXCursor_StructDecl, CXCursor_ClassDecl, CXCursor_UnionDecl,
                             CXCursor_ClassTemplate, CXCursor_ClassTemplatePartialSpecialization},
                            Kind);
}

/// The declarations under \p Unit that are written in \p Files.
std::vector<Declaration> listDeclarations(CXCursor Unit, ArrayRef<std::string> Files);

/// See Question::MarkerPrefix.
void describeMarkedValues(CXCursor Parent, StringRef MarkerPrefix, std::vector<TypeShape> &Into);

} // namespace docproof

#endif

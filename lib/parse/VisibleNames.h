// The macros and names in the code that comes before an example. The generator asks this whether a
// name that the example declares is new, hides one of the library's, or could be called by it.
//
// The texts are views into the Preprocessed that holds this.

#ifndef DOCPROOF_LIB_PARSE_VISIBLENAMES_H
#define DOCPROOF_LIB_PARSE_VISIBLENAMES_H

#include "lib/syntax/Expansion.h"
#include "llvm/ADT/DenseSet.h"

namespace docproof {

struct VisibleNames {
  enum Level : uint8_t {
    Global = 1,
    ByUser = 2,
    GlobalBySystem = 4,
    InNamespaceBySystem = 8,
    UsersFunction = 16
  };

  MacroTable Macros;
  llvm::DenseSet<StringRef> UserMacros;
  /// The words outside any class, function or parameter list, and where.
  llvm::DenseMap<StringRef, uint8_t> OuterWords;
  llvm::DenseSet<StringRef> Words;
  /// Those that the project's code calls without a qualifier.
  llvm::DenseSet<StringRef> CalledWords;
  llvm::DenseSet<StringRef> GlobalNamespaces;
  /// The project's other namespaces, by their last name.
  llvm::DenseSet<StringRef> InnerNamespaces;
  bool UsesNamespaceStd = false;
  /// The global namespace has a using-directive, or an inline or unnamed namespace.
  bool OpensNamespaceGlobally = false;
  /// Code can learn its own line without __LINE__, as source_location does.
  bool SeesLines = false;
  /// The project's code can learn a type's name.
  bool SeesTypeNames = false;
  /// The assembler is told to read a file, which no list of dependencies has.
  bool EmbedsFiles = false;
};

void fieldsOf(VisibleNames &N, auto &Visit) {
  Visit(N.Macros, N.UserMacros, N.OuterWords, N.Words, N.CalledWords, N.GlobalNamespaces,
        N.InnerNamespaces, N.UsesNamespaceStd, N.OpensNamespaceGlobally, N.SeesLines,
        N.SeesTypeNames, N.EmbedsFiles);
}

/// Whether code can learn from \p Word where it stands, or where it was called.
inline bool revealsPlace(StringRef Word) {
  return isOneOf(Word, {"__builtin_LINE", "__builtin_COLUMN", "__builtin_FILE",
                        "__builtin_source_location", "basic_stacktrace"});
}

inline bool revealsTypeNames(StringRef Word) {
  return isOneOf(Word, {"typeid", "__PRETTY_FUNCTION__", "function_name"});
}

} // namespace docproof

#endif

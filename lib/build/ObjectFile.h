// What an object file defines, and what each part of it refers to. That tells
// which example needs which missing symbol, without compiling anything again.

#ifndef DOCPROOF_BUILD_OBJECTFILE_H
#define DOCPROOF_BUILD_OBJECTFILE_H

#include "lib/support/Basics.h"

#include "llvm/Support/MemoryBufferRef.h"

namespace docproof {

struct ObjectFile {
  struct Section {
    std::string Name;
    std::vector<unsigned> Sections;
    Strings Undefined;
  };
  struct Symbol {
    unsigned Section = 0;
    bool IsWeak = false;
    bool IsVariable = false;
    bool IsThreadLocal = false;
  };

  static Expected<ObjectFile> read(StringRef Path);
  /// A shared library has symbols, but no sections to follow.
  static Expected<ObjectFile> parse(llvm::MemoryBufferRef Bytes);

  /// \p Starts and all that they lead to, short of those that are \p Barred.
  llvm::DenseSet<unsigned> sectionsReachedFrom(std::vector<unsigned> Starts,
                                               const llvm::DenseSet<unsigned> &Barred = {}) const;

  std::string Path;
  bool IsShared = false;
  /// The first is empty, and holds the symbols that have no other.
  std::vector<Section> Sections{1};
  /// The symbols that other files can use, and those that they are to supply.
  llvm::StringMap<Symbol> Defined;
  llvm::StringMap<Symbol> Referenced;
  /// By example id: the section of the function that runs it.
  llvm::StringMap<unsigned> Entries;
  /// What runs or is kept whether or not anything refers to it.
  std::vector<unsigned> Roots;
  /// Linking it in may change a program that does not call it, as a static initialiser or a
  /// replacement for `malloc` does.
  bool ActsUnasked = false;
};

/// The static members of templates that \p Object initialises at start-up, sorted.
Strings findTemplateStatics(StringRef Object);

/// Writes a copy of \p Object whose references to \p Hidden go to the runtime's stand-ins, and that
/// keeps its definitions of \p Private to itself.
Error writeChanged(const ObjectFile &Object, ArrayRef<std::string> Hidden,
                   ArrayRef<std::string> Private, StringRef Path);

} // namespace docproof

#endif

// What an object file defines, and what each part of it refers to. That tells
// which example needs which symbol, without compiling anything again.

#ifndef DOCPROOF_PLATFORM_OBJECTFILE_H
#define DOCPROOF_PLATFORM_OBJECTFILE_H

#include "lib/support/Basics.h"

#include "llvm/Support/MemoryBufferRef.h"

#include <set>

namespace docproof {

using Symbols = std::set<std::string>;

struct ObjectFile {
  struct Section {
    std::string Name;
    /// A view into the file.
    StringRef Bytes;
    std::vector<unsigned> Sections;
    /// The symbols that another file supplies, or may replace.
    Strings Imports;
  };
  struct Symbol {
    unsigned Section = 0;
    bool IsWeak = false;
    bool IsHidden = false;
    bool IsVariable = false;
    bool IsThreadLocal = false;
  };
  /// Symbols leaves out the sections, and what every user of a header has a copy of.
  enum class Depth : uint8_t { Symbols, Sections };

  static Expected<ObjectFile> parse(llvm::MemoryBufferRef Bytes, Depth How = Depth::Sections);

  /// \p Starts and all that they lead to.
  llvm::DenseSet<unsigned> sectionsReachedFrom(std::vector<unsigned> Starts) const;

  bool IsShared = false;
  /// The first is empty, and holds the symbols that have no other.
  std::vector<Section> Sections{1};
  llvm::StringMap<Symbol> Defined;
  llvm::StringMap<Symbol> Imported;
  /// By example id: the section of the function that runs it.
  llvm::StringMap<unsigned> Entries;
  /// What runs or is kept whether or not anything refers to it.
  std::vector<unsigned> Roots;
};

/// The last name in \p Symbol, which is the same with any compiler and standard library.
std::string plainNameOf(StringRef Symbol);

/// The names, without folders, of the files that were compiled into \p Object. Stripping removes them.
Strings findSourceNames(llvm::MemoryBufferRef Object);

/// Whether a program gets \p Text from \p Object, as against its debugger. True if that is not known.
bool hasInLoadedData(StringRef Object, StringRef Text);

/// Makes the uses in \p Object of the symbols \p Wrapped pass by the linker's `--wrap`.
Expected<std::string> bypassWrappers(llvm::MemoryBufferRef Object, const Symbols &Wrapped);

/// The imports that a program meets when it starts and runs section \p Entry of its first file.
Symbols importsReached(ArrayRef<const ObjectFile *> Files, unsigned Entry);

/// Renames the inline functions and variables that the examples \p Ids do not reach, so that the
/// linker takes the library's copies of them.
Error disownInlineCode(std::string &Object, ArrayRef<std::string> Ids);

/// Whether every instance of a template that both files hold is the same in each.
bool haveSameInstances(const ObjectFile &First, const ObjectFile &Second);

/// The variables and functions that \p Object's start-up reaches, apart from the standard streams'.
Symbols findStartUp(StringRef Object);

/// Whether one of them is a template's static member, which exists only if some code asks for it.
bool hasTemplateStatic(const Symbols &StartUp);

/// Whether the compiler's own libraries seem to define \p Symbol. If they do not, the linker says so.
bool isSystemSymbol(const std::string &Symbol);

/// On PowerPC all of an object's functions take their addresses from one table, so each seems to
/// need what any of them does. That matters once the table leads outside the system's libraries.
bool hidesWhoUsesWhat(StringRef Object);

} // namespace docproof

#endif

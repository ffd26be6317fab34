// What an object file defines, and what each part of it refers to. That tells
// which example needs which missing symbol, without compiling anything again.

#ifndef DOCPROOF_BUILD_OBJECTFILE_H
#define DOCPROOF_BUILD_OBJECTFILE_H

#include "lib/support/Basics.h"

namespace docproof {

struct ObjectFile {
  struct Section {
    std::vector<unsigned> Sections;
    Strings Undefined;
  };
  struct Definition {
    unsigned Section = 0;
    bool IsWeak = false;
  };

  static Expected<ObjectFile> read(StringRef Path);

  std::string Path;
  std::vector<Section> Sections;
  /// The symbols that other files can use.
  llvm::StringMap<Definition> Defined;
  /// By example id: the section of the function that runs it.
  llvm::StringMap<unsigned> Entries;
  /// What runs or is kept whether or not anything refers to it.
  std::vector<unsigned> Roots;
  /// It has a static initialiser other than <iostream>'s.
  bool HasInitializers = false;
  /// The static members of templates that are initialised at start-up, sorted.
  Strings TemplateStatics;
};

} // namespace docproof

#endif

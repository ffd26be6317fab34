// Makes the preprocessor's output into libclang's input. Where only the names of the project's
// declarations are wanted, it drops the bodies in system headers, which are most of the text.

#ifndef DOCPROOF_PARSE_SKELETON_H
#define DOCPROOF_PARSE_SKELETON_H

#include "lib/support/Basics.h"

namespace docproof {

enum class Detail : uint8_t {
  Whole,
  /// Empties the classes and functions of system headers, which are most of the
  /// work. The project's declarations still parse and keep their names, but their types
  /// may be wrong.
  NamesOnly,
};

/// Keeps line markers and `#pragma pack`, and no other directive.
std::string textForLibclang(const std::string &Preprocessed, Detail Wanted);

} // namespace docproof

#endif

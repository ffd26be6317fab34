// The LLVM vocabulary that every stage uses, and the one error mechanism: the
// tool's own failures are llvm::Error, while a failed example is data.

#ifndef DOCPROOF_SUPPORT_BASICS_H
#define DOCPROOF_SUPPORT_BASICS_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"

#include <array>
#include <atomic>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace docproof {

using llvm::ArrayRef;
using llvm::Error;
using llvm::Expected;
using llvm::StringRef;
using llvm::Twine;

using Strings = std::vector<std::string>;

inline Error makeError(const Twine &Message) {
  return llvm::createStringError(llvm::inconvertibleErrorCode(), Message);
}

inline bool isOneOf(StringRef Text, std::initializer_list<StringRef> Choices) {
  return llvm::is_contained(Choices, Text);
}

inline bool startsWithOneOf(StringRef Text, std::initializer_list<StringRef> Prefixes) {
  return llvm::any_of(Prefixes, [&](StringRef Prefix) { return Text.starts_with(Prefix); });
}

/// What `<<` prints for \p Value. The main values have one, for debuggers and for tests' messages.
std::string debugString(const auto &Value) {
  std::string Text;
  llvm::raw_string_ostream Out(Text);
  Out << Value;
  return Text;
}

} // namespace docproof

#endif

// YAML, and JSON with trailing commas, read into a tree that knows its lines.

#ifndef DOCPROOF_SUPPORT_YAML_H
#define DOCPROOF_SUPPORT_YAML_H

#include "lib/support/Basics.h"

namespace docproof {

enum class YamlKind : uint8_t { Null, Scalar, List, Map };

struct YamlNode {
  YamlKind Kind = YamlKind::Null;
  /// For the value of a map entry, its key.
  std::string Key;
  std::string Text;
  std::vector<YamlNode> Children;
  /// For a scalar, where its text starts.
  unsigned Line = 1;
  unsigned KeyLine = 1;
};

/// Errors start with `Name:line:`.
Expected<YamlNode> parseYaml(StringRef Text, StringRef Name);

} // namespace docproof

#endif

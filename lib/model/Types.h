// The names of fields and enumerators, which a program cannot find out itself.

#ifndef DOCPROOF_MODEL_TYPES_H
#define DOCPROOF_MODEL_TYPES_H

#include "lib/support/Basics.h"

namespace docproof {

enum class TypeKind : uint8_t {
  Unknown,
  Void,
  Bool,
  Character,
  Signed,
  Unsigned,
  Float,
  Double,
  LongDouble,
  Pointer,
  Array,
  Enum,
  Record,
};

struct TypeShape {
  TypeKind Kind = TypeKind::Unknown;
  /// For a class or an enumeration in C++: with its classes, but no namespaces or arguments.
  std::string Name;
  /// The name of the field or enumerator, or of the marker that asked.
  std::string Label;
  /// An array's length, negative if it varies, or an enumerator's value.
  int64_t Number = 0;
  /// Fields, enumerators, or what an array holds or a pointer points at.
  std::vector<TypeShape> Parts;
  /// For a class in C++: its fields and its bases', if all can be named. Of an
  /// anonymous union, only the first.
  std::optional<Strings> AllFields;
};

void fieldsOf(TypeShape &T, auto &Visit) {
  Visit(T.Kind, T.Name, T.Label, T.Number, T.Parts, T.AllFields);
}

/// The type in a __PRETTY_FUNCTION__ that has a template parameter T.
StringRef typeInSignature(StringRef Signature);

/// The Key in such a signature, or 0.
uint64_t keyInSignature(StringRef Signature);

/// The types that one program prints or generates.
struct TypeTable {
  /// As the program spells them.
  Strings Signatures;
  /// By key. Types that the compiler spells alike, such as unnamed ones, share theirs.
  std::map<uint64_t, std::vector<TypeShape>> Shapes;
  /// The code that the program needed to reach fields by name.
  std::string FieldLists;

  /// The only type with this key, kind and, if given, number of parts. Else null.
  const TypeShape *find(uint64_t Key, TypeKind Kind,
                        std::optional<size_t> PartCount = std::nullopt) const;
};

void fieldsOf(TypeTable &T, auto &Visit) { Visit(T.Signatures, T.Shapes, T.FieldLists); }

/// Starts the name of the namespace that an example is built in.
inline constexpr StringRef ExamplePrefix = "docproof_example_";

/// \p Message without the names that only generated code has.
std::string inUsersTerms(std::string Message);

} // namespace docproof

#endif

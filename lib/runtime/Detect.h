// What the printer needs to know about a type. Library types are recognised by
// their members, so that none of their headers is needed.

#ifndef DOCPROOF_RUNTIME_DETECT_H
#define DOCPROOF_RUNTIME_DETECT_H

#include "Fields.h"

#include <ostream>
#include <utility>

/// Makes `using ::operator<<` valid when the program has no such operator.
struct DocproofUnused;
void operator<<(DocproofUnused &, DocproofUnused &);

namespace docproof_runtime {

/// An example's own operators for other people's types are declared here too,
/// where a Stream argument finds them.
namespace example_operators {
struct Stream : std::ostream {
  explicit Stream(std::streambuf *Buffer) : std::ostream(Buffer) {}
};
} // namespace example_operators

#ifdef DOCPROOF_EXAMPLE_OPERATORS
using Stream = example_operators::Stream;
#else
using Stream = std::ostream;
#endif

template <class T> T &lvalue();

template <class T, class = void> struct IsStreamable : std::false_type {};
template <class T>
struct IsStreamable<T, decltype(void(lvalue<Stream>() << lvalue<T>()))> : std::true_type {};

/// Rivals that beat, or tie with, any operator<< reached by a conversion.
namespace rivals {
using ::operator<<;
struct Won {};
struct Converted {
  template <class T> Converted(const T &);
};
Won operator<<(std::ostream &, Converted);
template <class T, class = If<!std::is_class<T>::value && !std::is_union<T>::value>>
Won operator<<(std::ostream &, const T &);

/// For an enumeration or a pointer, a tie is with a template of its own.
template <class T, class = void>
struct Lose : std::integral_constant<bool, !std::is_class<T>::value> {};
template <class T>
struct Lose<T, decltype(void(lvalue<Stream>() << lvalue<T>()))>
    : std::integral_constant<bool,
                             !std::is_same<decltype(lvalue<Stream>() << lvalue<T>()), Won>::value> {
};
} // namespace rivals

template <class T, bool = IsStreamable<T>::value> struct HasOwnOperator : std::false_type {};
template <class T> struct HasOwnOperator<T, true> : rivals::Lose<T> {};

constexpr bool namesStd(const char *Signature) {
  return Signature[0] != '=' ? namesStd(Signature + 1)
                             : Signature[2] == 's' && Signature[3] == 't' && Signature[4] == 'd' &&
                                   Signature[5] == ':';
}
template <class T> constexpr bool isStd() { return namesStd(__PRETTY_FUNCTION__); }

template <class T>
struct IsCharacter : std::integral_constant<bool, std::is_same<T, char>::value ||
#ifdef __cpp_char8_t
                                                      std::is_same<T, char8_t>::value ||
#endif
                                                      std::is_same<T, wchar_t>::value ||
                                                      std::is_same<T, char16_t>::value ||
                                                      std::is_same<T, char32_t>::value> {
};

template <class T, class = void> struct IsString : std::false_type {};
template <class T>
struct IsString<T, decltype(void(sizeof(typename T::traits_type)),
                            void(lvalue<T>().data() + lvalue<T>().size()))>
    : IsCharacter<typename T::value_type> {};

template <class T, class = void> struct IsKeyed : std::false_type {};
template <class T>
struct IsKeyed<T, decltype(void(sizeof(typename T::key_type)))> : std::true_type {};

template <class T, class = void> struct IsHashed : std::false_type {};
template <class T> struct IsHashed<T, decltype(void(sizeof(typename T::hasher)))> : IsKeyed<T> {};

template <class T, class = void> struct IsMap : std::false_type {};
template <class T> struct IsMap<T, decltype(void(sizeof(typename T::mapped_type)))> : IsKeyed<T> {};

} // namespace docproof_runtime

#endif

// `assert`, `throws` and `return` for C++ examples. It includes no standard header, so a
// program that must compile as written gains nothing from it.

#ifndef DOCPROOF_RUNTIME_CHECK_H
#define DOCPROOF_RUNTIME_CHECK_H

#include "Channel.h"

namespace docproof_runtime {

/// What a function of statements returns, so that they may return anything.
struct Returned {
  template <class... T> Returned(const T &...) {}
};

/// How a const variable is declared again as a local. Only a copy of a number is still a constant,
/// and only a reference to an object runs no constructor.
template <class T, bool = __is_class(T) || __is_union(T)> struct Local {
  using Type = T;
  static constexpr bool IsCopy = true;
};
template <class T> struct Local<T, true> {
  using Type = T &;
  static constexpr bool IsCopy = false;
};

template <class T> struct Caught {
  using Reference = const T &;
};

template <class T>
auto textOf(const T &Part, int) -> decltype(static_cast<const char *>(Part.c_str())) {
  return Part.c_str();
}
template <class T>
auto textOf(const T &Part, long) -> decltype(static_cast<const char *>(Part.what())) {
  return Part.what();
}
template <class T> const char *textOf(const T &, ...) { return nullptr; }
inline const char *textOf(const char *Part, int) { return Part; }

/// Called in a handler. True if the exception has given its message.
extern "C" bool docproof_name_exception();

template <class T> void caught(const T &Thrown) {
  if (!docproof_name_exception() && textOf(Thrown, 0))
    docproof_text(textOf(Thrown, 0));
  docproof_event(DocproofCaught, 0);
}

inline int sayMessage(const char *Text) {
  if (Text) {
    docproof_text("\nmessage: ");
    docproof_text(Text);
  }
  return 0;
}

/// Ends a failed assertion with those of its extra arguments that are text.
template <class... Parts> int fail(const Parts &...Message) {
  const int InOrder[] = {0, sayMessage(textOf(Message, 0))...};
  static_cast<void>(InOrder);
  docproof_fail();
}

template <class T, class... Parts>
constexpr int check(const char *File, int Line, const char *Source, const T &Condition,
                    const Parts &...Message) {
  return Condition ? 0 : (docproof_assertion(File, Line, Source), fail(Message...));
}

/// An object's conversion to bool need not be const.
template <class T, class... Parts>
constexpr auto check(const char *File, int Line, const char *Source, T &&Object,
                     const Parts &...Message) -> decltype(void(Object.operator bool()), 0) {
  return check(File, Line, Source, Object.operator bool(), Message...);
}

/// A comment that compares a C string with a literal means its text, not its address.
constexpr bool hasText(const char *Actual, const char *Wanted) {
  return Actual && __builtin_strcmp(Actual, Wanted) == 0;
}
/// Any other type has its own `==`, even if it converts to a C string.
template <class T, class Literal, class = int T::*>
constexpr bool hasText(const T &Actual, const Literal &Wanted) {
  return static_cast<bool>(Actual == Wanted);
}

} // namespace docproof_runtime

#define DOCPROOF_REACHED()                                                                         \
  (__builtin_is_constant_evaluated() ? void() : docproof_event(DocproofReached, __LINE__))

#define DOCPROOF_ASSERT_TEXT(Literal, ...)                                                         \
  static_cast<void>(                                                                               \
      ::docproof_runtime::check(__FILE__, __LINE__, "assert(" #__VA_ARGS__ " == " #Literal ")",    \
                                ::docproof_runtime::hasText((__VA_ARGS__), Literal)))

#define DOCPROOF_ASSERT(...)                                                                       \
  static_cast<void>(                                                                               \
      ::docproof_runtime::check(__FILE__, __LINE__, "assert(" #__VA_ARGS__ ")", __VA_ARGS__))

#endif

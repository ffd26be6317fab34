// `assert_eq` for C++ examples.

#ifndef DOCPROOF_RUNTIME_CHECKEQUAL_H
#define DOCPROOF_RUNTIME_CHECKEQUAL_H

#include "PrintStd.h"

namespace docproof_runtime {

/// Two C strings are compared as text, not as addresses.
inline bool areEqual(const char *Left, const char *Right) {
  return Left && Right ? __builtin_strcmp(Left, Right) == 0 : Left == Right;
}

template <class T>
struct IsText : std::is_same<typename std::decay<const T>::type, const char *> {};
template <> struct IsText<char *> : std::true_type {};

template <class A, class B, class = If<!IsText<A>::value || !IsText<B>::value>>
bool areEqual(const A &Left, const B &Right) {
  return static_cast<bool>(Left == Right);
}

/// NULL is an integer once it has been passed to a template.
template <class A> bool areEqual(A *const &Left, const long &Right) { return !Left && !Right; }

template <class A, class B, class... Parts>
void checkEqual(const char *File, int Line, const char *Source, const A &Left, const B &Right,
                const Parts &...Message) {
  if (docproof_runtime::areEqual(Left, Right))
    return;
  docproof_assertion(File, Line, Source);
  docproof_text("\n left: ");
  print<false>(Left);
  docproof_text("\nright: ");
  print<false>(Right);
  fail(Message...);
}

/// Takes string literals, so that each length costs no instantiation.
template <class A>
void checkEqual(const char *File, int Line, const char *Source, const A &Left, const char *Right) {
  checkEqual<A, const char *>(File, Line, Source, Left, Right);
}

} // namespace docproof_runtime

#define DOCPROOF_ASSERT_EQ(...)                                                                    \
  ::docproof_runtime::checkEqual(__FILE__, __LINE__, "assert_eq(" #__VA_ARGS__ ")", __VA_ARGS__)

#endif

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

template <class A, class B>
auto compare(const A &Left, const B &Right, int) -> decltype(static_cast<bool>(Left == Right)) {
  return static_cast<bool>(Left == Right);
}
/// Pointers and orderings compare with a literal 0 or NULL, which is a mere integer by now.
template <class A, class B, class = If<std::is_integral<B>::value>>
auto compare(const A &Left, const B &Right, long) -> decltype(static_cast<bool>(Left == 0)) {
  return Right == 0 && Left == 0;
}
template <class A, class B, class = If<std::is_integral<A>::value>>
auto compare(const A &Left, const B &Right, long) -> decltype(static_cast<bool>(0 == Right)) {
  return Left == 0 && 0 == Right;
}
/// Lets the compiler say why the two cannot be compared.
template <class A, class B> bool compare(const A &Left, const B &Right, ...) {
  return static_cast<bool>(Left == Right);
}

template <class A, class B, class = If<!IsText<A>::value || !IsText<B>::value>>
bool areEqual(const A &Left, const B &Right) {
  return docproof_runtime::compare(Left, Right, 0);
}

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

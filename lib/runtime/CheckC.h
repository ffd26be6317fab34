/* `assert` and `assert_eq` for C examples. */

#ifndef DOCPROOF_RUNTIME_CHECKC_H
#define DOCPROOF_RUNTIME_CHECKC_H

#include "Channel.h"

static __inline__ void docproof_check(const char *File, int Line, const char *Source, _Bool Holds,
                                      ...) {
  if (Holds)
    return;
  docproof_assertion(File, Line, Source);
  docproof_fail();
}

static __inline__ void docproof_signed(long long Value) { docproof_number(DocproofSigned, Value); }

static __inline__ void docproof_unsigned(unsigned long long Value) {
  docproof_number(DocproofUnsigned, (long long)Value);
}

static __inline__ void docproof_c_string(const char *Text) {
  docproof_string(Text, (__SIZE_TYPE__)-1);
}

static __inline__ int docproof_same_text(const char *A, const char *B) {
  return A && B && __builtin_strcmp(A, B) == 0;
}

#define DOCPROOF_ASSERT(...)                                                                       \
  docproof_check(__FILE__, __LINE__, "assert(" #__VA_ARGS__ ")", __VA_ARGS__)

#define DOCPROOF_REACHED() docproof_event(DocproofReached, __LINE__)

#define DOCPROOF_ASSERT_TEXT(Literal, ...)                                                         \
  docproof_check(__FILE__, __LINE__, "assert(" #__VA_ARGS__ " == " #Literal ")",                   \
                 docproof_same_text((__VA_ARGS__), Literal))

#define DOCPROOF_TEXT_OF(X) _Generic((X), char *: (X), const char *: (X), default: (const char *)0)

#define DOCPROOF_OPERAND(X)                                                                        \
  _Generic((X),                                                                                    \
      int: docproof_signed,                                                                        \
      long: docproof_signed,                                                                       \
      long long: docproof_signed,                                                                  \
      unsigned: docproof_unsigned,                                                                 \
      unsigned long: docproof_unsigned,                                                            \
      unsigned long long: docproof_unsigned,                                                       \
      float: docproof_float,                                                                       \
      double: docproof_double,                                                                     \
      long double: docproof_long_double,                                                           \
      char *: docproof_c_string,                                                                   \
      const char *: docproof_c_string,                                                             \
      default: docproof_address)(X)

/* The conditional promotes small integers and bit-fields, and decays arrays. */
#define DOCPROOF_COMPARE(Source, A, B, ...)                                                        \
  __extension__({                                                                                  \
    __typeof__(1 ? (A) : (A)) docproof_left = (A);                                                 \
    __typeof__(1 ? (B) : (B)) docproof_right = (B);                                                \
    if (docproof_left != docproof_right &&                                                         \
        !docproof_same_text(DOCPROOF_TEXT_OF(docproof_left), DOCPROOF_TEXT_OF(docproof_right))) {  \
      docproof_assertion(__FILE__, __LINE__, Source "\n left: ");                                  \
      DOCPROOF_OPERAND(docproof_left);                                                             \
      docproof_text("\nright: ");                                                                  \
      DOCPROOF_OPERAND(docproof_right);                                                            \
      docproof_fail();                                                                             \
    }                                                                                              \
  })

#define DOCPROOF_ASSERT_EQ(...) DOCPROOF_COMPARE("assert_eq(" #__VA_ARGS__ ")", __VA_ARGS__, 0)

#endif

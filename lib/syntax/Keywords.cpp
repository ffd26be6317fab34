#include "lib/syntax/Keywords.h"

namespace docproof {

bool isBuiltinType(StringRef Word) {
  return isOneOf(Word, {"void", "bool", "char", "wchar_t", "char8_t", "char16_t", "char32_t",
                        "short", "int", "long", "signed", "unsigned", "float", "double", "auto",
                        "_Bool", "_Complex", "__int128", "__auto_type"});
}

bool isSpecifier(StringRef Word) {
  return isOneOf(Word, {"const",         "volatile", "constexpr",  "consteval",    "constinit",
                        "static",        "inline",   "extern",     "register",     "thread_local",
                        "_Thread_local", "typename", "typedef",    "restrict",     "__restrict",
                        "__extension__", "__inline", "__inline__", "__restrict__", "__thread",
                        "_Noreturn"});
}

static bool startsOnlyExpressions(StringRef Word) {
  return isOneOf(Word, {"sizeof",  "alignof",     "throw",        "not",        "compl",
                        "and",     "or",          "xor",          "bitand",     "bitor",
                        "not_eq",  "co_await",    "co_yield",     "true",       "false",
                        "nullptr", "static_cast", "dynamic_cast", "const_cast", "reinterpret_cast",
                        "typeid",  "noexcept",    "requires",     "and_eq",     "or_eq",
                        "xor_eq",  "_Alignof",    "__alignof__",  "__real__",   "__imag__"});
}

bool isKeyword(StringRef Word) {
  return isBuiltinType(Word) || isSpecifier(Word) || startsOnlyExpressions(Word) ||
         isOneOf(Word, {"struct",    "class",    "union",    "enum",  "template", "using",
                        "namespace", "operator", "decltype", "if",    "else",     "for",
                        "while",     "do",       "switch",   "case",  "default",  "return",
                        "try",       "catch",    "new",      "delete"});
}

} // namespace docproof

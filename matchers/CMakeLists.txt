add_library(docproof_matchers STATIC Matcher.cpp Mismatch.cpp Pattern.cpp Values.cpp Words.cpp)
target_link_libraries(docproof_matchers PUBLIC docproof_base PkgConfig::DOCPROOF_RE2)

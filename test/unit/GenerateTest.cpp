#include "lib/generate/Arrange.h"
#include "lib/parse/Preprocessed.h"
#include "test/unit/Documents.h"

#include <gtest/gtest.h>

namespace docproof {
namespace {

/// The printed arrangement of a transcript.
std::string printedArrangement(StringRef Steps) {
  static const Preprocessed Contents = readPreprocessed(R"(# 1 "main"
#define TEXT(x) #x
#define VERSION TEXT(2) ".0"
#define JOIN(a, b) a##b
#define GETTER int get() { return 1; }
namespace lib { struct Key {}; int level; }
)",
                                                        {}, {});
  Document File = extracted(
      ("```\n>> " + llvm::join(llvm::split(Steps, '\n'), "\n>> ") + "\n```\n"), FileKind::Markdown);
  auto Code = readScript(File.Examples.at(0),
                         {std::make_shared<Context>(), Contents.Names, {"lib"}}, std::nullopt);
  return debugString(arrange(*Code, {}));
}

/// Only where each item goes, or `value`, and then `shared` or `alone`.
std::string arranged(StringRef Steps) {
  std::string Printed = printedArrangement(Steps);
  Strings Places;
  for (StringRef Row : llvm::split(Printed, '\n'))
    Places.push_back(Row.contains(": expression") ? "value" : Row.split(':').first.str());
  return llvm::join(Places, " ");
}

TEST(Arrange, ARedeclaredNameGetsANamespaceOfItsOwn) {
  EXPECT_EQ(printedArrangement("int n = 1;\nint n = 2;\n++n;\nint get() { return n; }"),
            "own: variable n\nown1: variable n\nfunction: expression\nown2: function get\nshared");
}

TEST(Arrange, OnlyWhatComesBeforeADefinitionIsLifted) {
  EXPECT_EQ(arranged("int a = f();\na"), "function value shared");
  EXPECT_EQ(arranged("int a = 1;\nint get() { return a; }\nint b = get();"),
            "own own function shared");
}

TEST(Arrange, AnythingThatMayRunAtStartIsBuiltAlone) {
  for (const char *Variable : {"int a = f();", "size_t a = VERSION[0];", "log_t a;",
                               "int a = 1_km;", "struct A { static inline int n = f(); };"})
    EXPECT_EQ(arranged(Variable + std::string("\nvoid g() {}")), "own own alone") << Variable;
}

TEST(Arrange, MacrosAreReadAsTheyExpand) {
  EXPECT_EQ(arranged("VERSION"), "value shared");
  EXPECT_EQ(arranged("JOIN(GET, TER) get()"), "own value shared");
  EXPECT_EQ(arranged("#define MINE void f() {}\nMINE"), "between own shared");
}

TEST(Arrange, ANameThatIsDeclaredAgainIsANewVersion) {
  EXPECT_EQ(arranged("int f(int a) {}\nint f(int b) {}\nint f(int);\nint f(int c) {}"),
            "own1 own2 own3 own3 shared");
  EXPECT_EQ(arranged("bool operator!(Key) {}\nint level() {}"), "own own1 alone");
  EXPECT_EQ(arranged("using a::f;\nint f(int a) {}"), "own1 own2 shared");
}

} // namespace

} // namespace docproof

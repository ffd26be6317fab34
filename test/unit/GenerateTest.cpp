#include "lib/generate/Arrange.h"
#include "test/unit/Documents.h"

#include <gtest/gtest.h>

namespace docproof {
namespace {

/// Where each item of a transcript goes, then `shared` or `alone`.
std::string arranged(StringRef Steps) {
  static const Preprocessed Seen = readPreprocessed(R"(# 1 "main"
#define TEXT(x) #x
#define VERSION TEXT(2) ".0"
#define JOIN(a, b) a##b
#define GETTER int get() { return 1; }
namespace lib { struct Key {}; int level; }
)",
                                                    {}, {});
  Document File = extracted(
      ("```\n>> " + llvm::join(llvm::split(Steps, '\n'), "\n>> ") + "\n```\n"), FileKind::Markdown);
  auto Code =
      readScript(File.Examples.at(0), {std::make_shared<Context>(), Seen, {"lib"}}, std::nullopt);
  Arrangement Layout = arrange(*Code, {});
  std::string Text;
  for (const Placed &Each : Layout.Items) {
    static constexpr std::array Names{"nowhere", "between",   "function",
                                      "own",     "enclosing", "global"};
    Text += Each.Kind == Item::Form::Expression ? "value" : Names[static_cast<size_t>(Each.Where)];
    Text += Each.Generation ? std::to_string(Each.Generation) + " " : " ";
  }
  return Text + (Layout.NeedsOwnProgram ? "alone" : "shared");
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

TEST(Arrange, ANameThatIsDeclaredAgainStartsAGeneration) {
  EXPECT_EQ(arranged("int f(int a) {}\nint f(int b) {}\nint f(int);\nint f(int c) {}"),
            "own1 own2 own3 own3 shared");
  EXPECT_EQ(arranged("bool operator!(Key) {}\nint level() {}"), "own own1 alone");
  EXPECT_EQ(arranged("using a::f;\nint f(int a) {}"), "own1 own2 shared");
}

} // namespace

} // namespace docproof

#include "lib/syntax/Modules.h"
#include "lib/syntax/Tokens.h"

#include <gmock/gmock.h>

namespace docproof {
namespace {

using testing::ElementsAre;

TEST(ModuleLines, NameTheUnitAndItsImports) {
  ModuleLines Lines =
      readModuleLines("\xef\xbb\xbfmodule;\r\n#include <a>\r\nexport module a.b : c;\r\n"
                      "import std; // import no;\nexport import :d;\nmodule :private;");
  EXPECT_EQ(Lines.Name, "a.b:c");
  EXPECT_TRUE(Lines.IsImportable);
  EXPECT_THAT(Lines.Imports, ElementsAre("std", "a.b:d"));

  Lines = readModuleLines("module a;");
  EXPECT_FALSE(Lines.IsImportable);
  EXPECT_THAT(Lines.Imports, ElementsAre("a"));
  EXPECT_EQ(readModuleLines("void f() {\nmodule = 1;\nimport(x);\n}").Name, "");
}

TEST(ModuleLines, AreTakenOutLineForLine) {
  EXPECT_EQ(
      withoutModuleSyntax("export module\na;\nimport b;\nexport { int f(); }\nexport int g();"),
      "\n\n\nextern \"C++\" { int f(); }\n int g();");
}

TEST(ModuleLines, AnImportIsADirectiveUpToItsSemicolon) {
  std::string Text = "import a.b; f();\nimport::g();\nimport = 1;";
  std::vector<Token> All = lex(Text);
  EXPECT_EQ(All.at(0).Text, "import a.b;");
  EXPECT_EQ(llvm::count_if(All, std::mem_fn(&Token::isDirective)), 1);
}

} // namespace
} // namespace docproof

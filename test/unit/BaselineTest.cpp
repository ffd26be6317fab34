#include "lib/report/Baseline.h"
#include "test/unit/Documents.h"

#include <gtest/gtest.h>

namespace docproof {
namespace {

/// Users have committed files like this one, so it must always read the same.
constexpr StringRef FormatOne = "# docproof baseline, format 1\nfile\tfade8670a3eeb6d5\tf\n";

TEST(Baseline, FormatOneStaysReadable) {
  Baseline Known = llvm::cantFail(Baseline::parse(FormatOne, "/project"));
  EXPECT_EQ(Known.count(extracted("/// >> f(1)\n/// 2\n/// throws E: x").Examples[0]), 1U);
  EXPECT_EQ(Known.count(extracted("\n/*  >>  f(1)\r\n  2\r\n  throws E: x */").Examples[0]), 1U);
  EXPECT_EQ(Known.count(extracted("/// >> f(1)\n/// 3\n/// throws E: x").Examples[0]), 0U);
  EXPECT_EQ(Known.text(), FormatOne);
}

TEST(Baseline, ReadsAsWindowsSavesIt) {
  std::string Saved = "\xef\xbb\xbf" + llvm::join(llvm::split(FormatOne, '\n'), "\r\n");
  EXPECT_EQ(llvm::cantFail(Baseline::parse(Saved, "/project")).text(), FormatOne);
}

TEST(Baseline, RefusesWhatItCannotRead) {
  auto ProblemWith = [](StringRef Text) {
    return StringRef(toString(Baseline::parse(Text, "/project").takeError()))
        .split("baseline:")
        .second.str();
  };
  EXPECT_EQ(ProblemWith("# docproof baseline, format 2\n"), "1: format 2 needs a newer docproof");
  EXPECT_EQ(ProblemWith(FormatOne.str() + "<<<<<<< HEAD\n"),
            "3: expected a file, a fingerprint and a name, with tabs between");
}

} // namespace
} // namespace docproof

#include "lib/report/Baseline.h"
#include "test/unit/Documents.h"

#include <gtest/gtest.h>

namespace docproof {
namespace {

/// Users have committed files like this one, so it must always read the same.
constexpr StringRef FormatOne = "# docproof baseline, format 1\nfile\tfade8670a3eeb6d5\tf\n";

constexpr StringRef AsFormatTwo =
    "# docproof baseline, format 2\nfile\tfade8670a3eeb6d5\t-\t-\tf\n";

size_t countEntries(const Baseline &Recorded, StringRef Comment) {
  return Recorded.entriesFor(extracted(Comment).Examples[0]).size();
}

Verdict fragment(Strings Missing) {
  return {.State = Status::Failed, .Why = Reason::Fragment, .MissingNames = std::move(Missing)};
}

TEST(Baseline, FormatOneStaysReadable) {
  Baseline Recorded = llvm::cantFail(Baseline::parse(FormatOne, "/project"));
  EXPECT_EQ(countEntries(Recorded, "/// >> f(1)\n/// 2\n/// throws E: x"), 1U);
  EXPECT_EQ(countEntries(Recorded, "\n/*  >>  f(1)\r\n  2\r\n  throws E: x */"), 1U);
  EXPECT_EQ(countEntries(Recorded, "/// >> f(1)\n/// 3\n/// throws E: x"), 0U);
  EXPECT_EQ(Recorded.text(), AsFormatTwo);
}

TEST(Baseline, FormatTwoStaysReadable) {
  constexpr StringRef Text =
      "# docproof baseline, format 2\nfile\tfade8670a3eeb6d5\tfragment\ta b\tf\n";
  Baseline Recorded = llvm::cantFail(Baseline::parse(Text, "/project"));
  auto Entries = Recorded.entriesFor(extracted("/// >> f(1)\n/// 2\n/// throws E: x").Examples[0]);
  ASSERT_EQ(Entries.size(), 1U);
  EXPECT_EQ(Entries[0].Particulars, (Strings{"a", "b"}));
  EXPECT_EQ(Recorded.text(), Text);
}

TEST(Baseline, AFailureThatGetsWorseIsNew) {
  KnownFailure Fragment{"fragment", {"a", "b"}};
  Verdict Error = Verdict::failure(Reason::Compile, {}, "");
  EXPECT_TRUE(Fragment.excuses(fragment({"b"})));
  EXPECT_FALSE(Fragment.excuses(fragment({"b", "renamed"})));
  EXPECT_FALSE(Fragment.excuses(Error));
  EXPECT_FALSE(KnownFailure{"output"}.excuses(Error));
  // Format 1 has no reasons.
  EXPECT_TRUE(KnownFailure().excuses(Error));
}

TEST(Baseline, ReadsAsWindowsSavesIt) {
  for (StringRef Text : {FormatOne, AsFormatTwo}) {
    std::string Saved = "\xef\xbb\xbf" + llvm::join(llvm::split(Text, '\n'), "\r\n");
    EXPECT_EQ(llvm::cantFail(Baseline::parse(Saved, "/project")).text(), AsFormatTwo);
  }
}

TEST(Baseline, RefusesWhatItCannotRead) {
  auto ProblemWith = [](StringRef Text) {
    return StringRef(toString(Baseline::parse(Text, "/project").takeError()))
        .split("baseline:")
        .second.str();
  };
  EXPECT_EQ(ProblemWith("# docproof baseline, format 3\n"), "1: format 3 needs a newer docproof");
  EXPECT_EQ(ProblemWith(FormatOne.str() + "<<<<<<< HEAD\n"),
            "3: expected a file, a fingerprint and a name, with tabs between");
}

} // namespace
} // namespace docproof

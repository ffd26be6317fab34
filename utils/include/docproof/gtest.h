// Registers a tree's examples as tests of a GoogleTest program. C++14.
//
//     int main(int Count, char **Arguments) {
//       testing::InitGoogleTest(&Count, Arguments);
//       docproof::registerExamples({"include", "README.md"});
//       return RUN_ALL_TESTS();
//     }

#ifndef DOCPROOF_GTEST_H
#define DOCPROOF_GTEST_H

#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

// CMake's docproof::gtest target defines it as a full path.
#ifndef DOCPROOF_PROGRAM
#define DOCPROOF_PROGRAM "docproof"
#endif
// And these as the project's folders, since CTest runs tests in the build folder.
#ifndef DOCPROOF_PROJECT_DIR
#define DOCPROOF_PROJECT_DIR ""
#define DOCPROOF_BUILD_DIR "/nonexistent"
#endif

namespace docproof {
namespace detail {

using Words = std::vector<std::string>;

struct Record {
  std::string Path, ShownPath, Line, Name, Status, Text;

  std::string place() const { return Path + ":" + Line; }
};

inline std::string quoteForShell(const std::string &Word) {
  std::string Quoted = " '";
  for (char C : Word)
    Quoted += C == '\'' ? "'\\''" : std::string(1, C);
  return Quoted + "'";
}

/// GoogleTest's filters give a meaning to `:`, `-`, `*`, `?` and `.`.
inline std::string testName(const std::string &Name, bool IsFile) {
  std::string Safe;
  for (char C : Name)
    if (std::isalnum(static_cast<unsigned char>(C)) != 0 || (IsFile && C == '/'))
      Safe += C;
    else if (Safe.empty() || Safe.back() != '_')
      Safe += '_';
  return Safe;
}

/// The examples of one registerExamples call. The first test to start runs all
/// that the filter and the shard have chosen, so that they are built together.
class Examples {
public:
  explicit Examples(const Words &Options) {
    // A test may change the directory before these run.
    std::unique_ptr<char, decltype(&free)> Here(getcwd(nullptr, 0), free);
    Start = "cd" + quoteForShell(Here ? Here.get() : ".") + " &&" +
            (*DOCPROOF_PROJECT_DIR ? "cd" + quoteForShell(DOCPROOF_PROJECT_DIR) + " &&" : "") +
            quoteForShell(DOCPROOF_PROGRAM) + " --format=fields";
    if (access(DOCPROOF_BUILD_DIR "/compile_commands.json", R_OK) == 0 &&
        std::none_of(Options.begin(), Options.end(),
                     [](const std::string &Option) { return Option.rfind("-p", 0) == 0; }))
      Start += " -p" + quoteForShell(DOCPROOF_BUILD_DIR);
    for (const std::string &Option : Options)
      End += quoteForShell(Option);
  }

  /// False if docproof could not do its job; it has then said why.
  bool ask(const Words &Arguments, std::vector<Record> &Into) const {
    std::string Command = Start;
    for (const std::string &Argument : Arguments)
      Command += quoteForShell(Argument);
    FILE *Output = popen((Command + End).c_str(), "r");
    if (!Output)
      return false;
    Words Fields(1);
    for (int C = 0; (C = getc(Output)) != EOF;)
      C == 0 ? Fields.push_back("") : Fields.back().push_back(static_cast<char>(C));
    for (size_t I = 0; I + 6 < Fields.size(); I += 6)
      Into.push_back(
          {Fields[I], Fields[I + 1], Fields[I + 2], Fields[I + 3], Fields[I + 4], Fields[I + 5]});
    const int Status = pclose(Output);
    return WIFEXITED(Status) && WEXITSTATUS(Status) < 2;
  }

  void add(const Record &Listed, const testing::TestInfo *Test) {
    Tests.emplace_back(Listed, Test);
  }

  /// Each result is taken once, so that --gtest_repeat runs the example again.
  Record take(const std::string &Place) {
    if (Results.count(Place) == 0)
      runChosen();
    Record Result = Results[Place];
    Results.erase(Place);
    return Result;
  }

private:
  void runChosen() {
    // Whole files where possible, and in parts that fit one shell command.
    constexpr size_t MostBytes = 100000;
    std::map<std::string, Words> Chosen;
    std::set<std::string> Partial;
    for (const auto &Entry : Tests)
      if (Entry.second->should_run())
        Chosen[Entry.first.Path].push_back(Entry.first.place());
      else
        Partial.insert(Entry.first.Path);
    std::vector<Words> Parts(1);
    size_t Bytes = 0;
    for (const auto &File : Chosen)
      for (const std::string &Argument :
           Partial.count(File.first) ? File.second : Words{File.first}) {
        if ((Bytes += quoteForShell(Argument).size()) > MostBytes * Parts.size())
          Parts.emplace_back();
        Parts.back().push_back(Argument);
      }
    std::vector<Record> Done;
    for (const Words &Part : Parts)
      ask(Part, Done);
    for (const auto &Entry : Tests)
      Results[Entry.first.place()] = {};
    for (const Record &Result : Done)
      Results[Result.place()] = Result;
  }

  std::string Start;
  std::string End;
  std::vector<std::pair<Record, const testing::TestInfo *>> Tests;
  std::map<std::string, Record> Results;
};

class ExampleTest : public testing::Test {
public:
  ExampleTest(std::shared_ptr<Examples> All, Record Listed)
      : All(std::move(All)), Listed(std::move(Listed)) {}

  void TestBody() override {
    const Record Result = Listed.Status == "listed" ? All->take(Listed.place()) : Listed;
    if (Result.Status == "skipped" || Result.Status == "known")
      GTEST_SKIP() << Result.Status << ": " << Result.Text;
    if (Result.Status != "passed")
      ADD_FAILURE_AT(Listed.Path.c_str(), std::stoi(Listed.Line))
          << (Result.Text.empty() ? "docproof could not do its job; see standard error"
                                  : Result.Text);
  }

private:
  std::shared_ptr<Examples> All;
  Record Listed;
};

} // namespace detail

/// Adds a test for each example under \p Paths, in a suite for each file. \p Options
/// go to docproof after the paths, and may end in `--` and compiler flags.
inline void registerExamples(const std::vector<std::string> &Paths,
                             const std::vector<std::string> &Options = {}) {
  auto All = std::make_shared<detail::Examples>(Options);
  detail::Words Arguments = Paths;
  Arguments.emplace_back("--list");
  std::vector<detail::Record> Listed;
  const bool IsListed = All->ask(Arguments, Listed);
  if (!IsListed)
    Listed.push_back({__FILE__, "docproof", "1", "FindsExamples", "failed", ""});
  std::set<std::pair<std::string, std::string>> Taken;
  for (const detail::Record &Example : Listed) {
    const std::string Suite = "docproof/" + detail::testName(Example.ShownPath, true);
    std::string Name = detail::testName(Example.Name, false);
    while (!Taken.emplace(Suite, Name).second)
      Name += '_';
    const testing::TestInfo *Test =
        testing::RegisterTest(Suite.c_str(), Name.c_str(), nullptr, nullptr, Example.Path.c_str(),
                              std::stoi(Example.Line), [All, Example]() -> testing::Test * {
                                return new detail::ExampleTest(All, Example);
                              });
    if (Example.Status == "listed")
      All->add(Example, Test);
  }
}

} // namespace docproof

#endif

#include "test/program/Sandbox.h"

namespace docproof {
namespace {

WITH_EACH_COMPILER(Endings);

TEST_P(Endings, AreObserved) {
  expectAsNamed(R"--(
#include <cassert>
#include <stdexcept>
struct Odd { const char *what() const { return "odd one"; } };
inline void checked(int n) { assert(n > 0); }
/// >> throw Odd();
/// throws Odd: odd ***
/// >> throw std::string("any");
/// throws ***: any
/// >> throw "text";
/// throws const char *: text
/// >> throw std::range_error("two\nlines")
/// throws std::exception: two
/// lines
void passed_throws();
/// >> throw std::range_error("x");
/// throws std::range_error: y
void output_message();
/// >> throw 1;
/// throws long
void exception_type();
/// >> 1
/// 1
/// throws ***
void output_no_throw();
/// >> checked(0);
/// ***
/// aborts
void passed_library_assert();
/// >> std::thread([] { throw 1; }).join();
/// ***
/// aborts
void exception_in_thread();
/// >> std::set_terminate([] { std::abort(); }); std::thread([] { throw 1; }).join();
/// aborts
void exception_past_handler();
/// >> if (true) return;
/// exits 0
void exit_return_is_none();
/// >> struct Leaves { ~Leaves() { std::exit(4); } } last;
/// exits 4
void exit_after_the_step();
/// >> std::exit(1);
/// exits 2
void exit_status();
/// >> std::exit(0);
/// exits 0
void passed_exits();
/// >> 1;
/// exits 0
void output_no_exit();
/// >> if (fork() != 0) { sleep(1); _exit(0); }
/// >> 1
/// 1
void exit_child_cannot_stand_in();
/// >> for (int fd = 0; fd < 1024; ++fd) close(fd);
void exit_unobserved();
/// >> std::thread([] { assert_eq(std::string("a"), "b", "why"); }).join();
void assertion_in_thread();
/// >> assert(std::is_same<std::pair<int, int>, std::pair<int, int>>::value, "commas");
/// >> assert_eq(std::vector<int>{1, 2}, std::vector<int>{1, 2});
/// >> char copy[] = "a"; assert_eq(copy, "a"); assert(std::make_unique<int>());
void passed_assertions();
/// >> std::ios::sync_with_stdio(false); std::cout << "a";
/// a
/// >> std::system("echo b >/dev/stderr");
/// b
void passed_buffers();
)--");
}

TEST_P(Endings, ThatMustNotCompile) {
  expectAsNamed(R"--(
template <class T> void small() { static_assert(sizeof(T) == 1, "too big"); }
class Sealed { int secret = 0; };
/// >> small<int>();
/// does not compile: too big
/// >> Sealed().secret
/// does not compile: private
/// >> 1
/// 1
void passed_two();
/// >> small<int>();
/// does not compile: too big
void passed_same_instantiation();
template <class T> int length(T all) { return all.size(); }
/// >> length(Sealed())
/// does not compile
void passed_unfit_argument();
/// >> removed_function();
/// does not compile: removed_function
void passed_named();
/// >> Sealed().secert
/// does not compile
void compile_typo();
/// >> small<int>();
/// does not compile: a.h
void compile_path_is_no_message();
/// >> Sealed()
/// does not compile
void output_unprintable_is_not_it();
/// >> std::mutex m; auto copy = m;
/// does not compile: deleted
void passed_standard_type();
)--");
}

TEST_P(Endings, SanitizerFindingsAlwaysFail) {
  Ran Done = expectAsNamed(R"--(
/// >> int *p = new int; delete p; *(volatile int *)p
/// ***
/// exits 1
void crash_use_after_free();
/// >> volatile int shift = 40; 1 << shift
/// ***
void crash_undefined();
/// >> for (int i = 0; i < 20; ++i) new char[64];
void crash_leak();
/// >> std::abort();
/// aborts
void passed_abort();
)--",
                           "-- -fsanitize=address,undefined");
  EXPECT_THAT(Done.Output, HasSubstr("heap-use-after-free"));
}

} // namespace
} // namespace docproof

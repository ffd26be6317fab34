#!/usr/bin/env python3
"""Checks on generated libraries that no verdict depends on company or on the cache.

Each library has headers with differing includes, overloads, specialisations, macros and
initialisers, a source, and a page of programs. After each random edit, every way of running
docproof must report what a run that builds each example alone, with no cache, reports.
"""

import argparse
import json
import random
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HEADERS = 4
COMMON = """\
#pragma once
namespace lib {
inline int pick(double) { return 0; }
inline int &counter() { static int n; return n; }
template <class T> struct Trait { static const int id = 0; };
template <class T> struct Enrolled { static int added; };
template <class T> int Enrolled<T>::added = ++counter();
struct Bag { int items[2]; };
int from_source();
}
"""
SOURCE = '#include "h0.h"\nint lib::from_source() { return own0(); }\n'
INCLUDES = ["<cstddef>", "<cstdlib>", "<cmath>", "<ctime>", "<climits>", "<utility>", "<iosfwd>",
            "<initializer_list>", "<array>", "<limits>", "<stdlib.h>", "<unistd.h>", "<cassert>",
            '"leaf.h"', '"tested.h"']
SMALL_FILES = {
    "leaf.h": "#pragma once\n#define LEAF 3\nnamespace lib { struct Leaf { int n = 3; }; }\n",
    "tested.h": "#pragma once\n#ifdef LEAF\n#define TESTED 1\n#else\n#define TESTED 2\n#endif\n",
}
# Code for a header, where @ is its number, and an example that shows its effect.
FEATURES = [
    ("inline int pick(int) { return 1; }", "pick(1)"),
    ("template <> struct Trait<int> { static const int id = 1; };", "Trait<int>::id + 0"),
    ("struct T@ {}; template <> struct Trait<T@> { static const int id = 2; };",
     "Trait<T@>::id + 0"),
    ("static int added@ = ++counter();", "counter()"),
    ("struct Tag@ { static inline int added = ++counter(); };", "Enrolled<int>::added"),
    ("#define FLAG 1", "FLAG"),
    ("#ifdef FLAG\nconstexpr int flag@ = 1;\n#else\nconstexpr int flag@ = 0;\n#endif", "flag@"),
    ("#ifdef INT_MAX\nconstexpr int max@ = 1;\n#else\nconstexpr int max@ = 0;\n#endif", "max@"),
    ("inline int *begin(Bag &b) { return b.items; }\ninline int *end(Bag &b) { return b.items; }",
     "Bag bag{}; for (int n : bag) assert(!n); 1"),
    ("inline bool operator!(Bag) { return true; }", "!Bag()"),
    ("struct Any@ { template <class T> Any@(T) {} }; inline int operator-(Any@) { return 1; }",
     "-Bag()"),
    ("inline std::array<int, 1> array@() { return {4}; }", "array@()[0]"),
    ("inline auto abs@() { return abs(-1.5); }", "abs@()"),
    ("inline auto absolute@() { return std::abs(-1.5); }", "absolute@()"),
    ("inline auto size@() { return sizeof(time_t) + sizeof(ptrdiff_t); }", "size@()"),
    ("template <class T> T floor(T) { return 9; }", "floor(1.5)"),
    ("inline int leaf@() { return Leaf().n; }", "TESTED"),
    ("namespace extra { enum { hidden = 3 }; }", "using namespace extra; 1"),
    ("#pragma pack(1)", "struct Packed { char c; int n; }; sizeof(Packed)"),
    ("inline int pause(int) { return 1; }", "::pause != nullptr"),
]
PROGRAMS = ["return lib::own@() < 0;", "return std::abs(0);", "return sizeof(time_t) < 1;",
            "return lib::own0() < 0;", "return lib::pick(1);", "return lib::counter();"]


def includes(rng: random.Random) -> str:
    return "".join(f"#include {each}\n" for each in rng.sample(INCLUDES, rng.randint(0, 3)))


def header(number: int, rng: random.Random) -> str:
    code, shown = rng.choice(FEATURES) if rng.random() < 0.45 else ("", "from_source()")
    examples = [shown, "own@()", rng.choice(FEATURES)[1] if rng.random() < 0.5 else "from_source()"]
    other = f'#include "h{rng.randrange(number)}.h"\n' if number and rng.random() < 0.2 else ""
    # No expectation is met, so the report has what each example printed.
    return (f'#pragma once\n#include "common.h"\n{includes(rng)}{other}namespace lib {{\n'
            f"inline int own@() {{ return {rng.randrange(100)}; }}\n{code}\n"
            + "".join(f"/// >> {each}\n/// ?\n\n" for each in examples)
            + "}\n").replace("@", str(number))


def page(rng: random.Random) -> str:
    return "".join(
        f'```cpp\n#include "h@.h"\n{includes(rng)}int main() {{ {rng.choice(PROGRAMS)} }}\n```\n'
        .replace("@", str(rng.randrange(HEADERS))) for _ in range(3))


def check_library(options: argparse.Namespace, index: int) -> tuple[int, int, int]:
    """Returns how many examples were compared, differed, and were built with another file's."""
    rng = random.Random(f"{options.seed} {index}")
    compared = differing = mixed = 0
    with tempfile.TemporaryDirectory() as root:
        folder = Path(root, "library")
        folder.mkdir()
        files = {"common.h": COMMON, "common.cpp": SOURCE, "page.md": page(rng), **SMALL_FILES,
                 **{f"h{n}.h": header(n, rng) for n in range(HEADERS)}}
        for name, text in files.items():
            (folder / name).write_text(text)

        def run(cache: str, *arguments: str) -> tuple[dict[tuple[str, int], object], str]:
            done = subprocess.run(
                [options.binary, f"--compiler={options.compiler}", "--format=json", "--blocks=run",
                 f"--cache-dir={root}/{cache}", "-v", *arguments],
                cwd=folder, capture_output=True, text=True, check=False)
            if done.returncode > 1:
                sys.exit(f"library {index}: {done.stderr[-2000:]}")
            return {(each["file"], each["line"]):
                    (each["status"], each.get("reason"), each.get("failure", {}).get("actual"))
                    for each in json.loads(done.stdout)["examples"]}, done.stderr

        for edit in range(options.edits + 1):
            if edit:
                number = rng.choice([0, rng.randrange(HEADERS)])
                (folder / f"h{number}.h").write_text(header(number, rng))
            wanted, _ = run(f"alone{edit}", "--isolate")
            cached, log = run("kept", "-j2")
            others = {"cached": cached}
            if edit == options.edits:
                others["-j1"] = run("fresh", "-j1")[0]
                others["sharded"] = run("a", "--shard=1/2")[0] | run("a", "--shard=2/2")[0]
            mixed += sum(int(line.split()[2]) for line in log.splitlines()
                         if " building " in line and "," in line)
            compared += len(wanted)
            for place, verdict in wanted.items():
                wrong = {how: got.get(place) for how, got in others.items()
                         if got.get(place) != verdict}
                differing += bool(wrong)
                if wrong:
                    print(f"library {index}, edit {edit}, {place}: alone {verdict}, but {wrong}")
                    print(*(f"--- {each.name}\n{each.read_text()}" for each in folder.glob("h*")))
    return compared, differing, mixed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=lambda text: Path(text).resolve())
    parser.add_argument("--compiler", default="g++")
    parser.add_argument("--libraries", type=int, default=1)
    parser.add_argument("--edits", type=int, default=2)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    with ThreadPoolExecutor(options.jobs) as pool:
        compared, differing, mixed = map(sum, zip(*pool.map(
            lambda index: check_library(options, index), range(options.libraries))))
    print(f"{compared} compared, {differing} differed; {mixed} were built with another file's")
    return int(differing > 0)


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Times docproof on generated libraries, beside the same work done without it.

Unless a row says otherwise, the other side is the same examples merged by hand into one program
with bare comparisons, compiled at -O0 and run. Every run of docproof has its verdicts checked.
"""

import argparse
import json
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from itertools import takewhile
from pathlib import Path

INCLUDES = "".join(f"#include <{name}>\n" for name in ["algorithm", "set", "string", "vector"])
OTHERS = "chrono deque functional list map memory mutex optional random sstream variant".split()
Timings = tuple[float, float]


@dataclass
class Sample:
    definition: str
    call: str
    value: str


def make_sample(name: str, rng: random.Random) -> Sample:
    numbers = rng.sample(range(100), 4)
    listed = "{" + ", ".join(map(str, numbers)) + "}"
    bound = rng.randrange(100)
    return rng.choice([
        Sample(f"inline int {name}(int n) {{ return n ^ {bound}; }}",
               f"{name}({numbers[0]})", str(numbers[0] ^ bound)),
        Sample(f"inline std::string {name}(int n) {{ return std::to_string(n + {bound}); }}",
               f"{name}({numbers[0]})", f'"{numbers[0] + bound}"'),
        Sample(f"inline long {name}(std::set<int> s) {{ return std::count_if(s.begin(), s.end(),"
               f" [](int n) {{ return n < {bound}; }}); }}",
               f"{name}({listed})", str(sum(n < bound for n in numbers))),
        Sample(f"inline int {name}(std::vector<int> v) {{ std::sort(v.begin(), v.end(),"
               " [](int a, int b) { return a > b; }); return v[1]; }",
               f"{name}({listed})", str(sorted(numbers)[-2])),
    ])


class Bench:
    def __init__(self, options: argparse.Namespace, root: Path) -> None:
        self.program: Path = options.docproof
        self.compiler: str = options.compiler
        self.rng = random.Random(options.seed)
        self.root = root

    def seconds(self, command: str) -> float:
        start = time.perf_counter()
        done = subprocess.run(command, shell=True, cwd=self.root, capture_output=True, text=True)
        if done.returncode != 0:
            sys.exit(f"{command}\n{done.stdout[-1000:]}{done.stderr[-1000:]}")
        return time.perf_counter() - start

    def docproof(self, examples: int, arguments: str = "include -- -std=c++17") -> float:
        taken = self.seconds(f"CXX={self.compiler} '{self.program}' --cache-dir=cache "
                             f"--report=json:report.json {arguments}")
        passed = json.loads((self.root / "report.json").read_text())["summary"]["passed"]
        if passed != examples:
            sys.exit(f"{passed} examples passed, not {examples}")
        return taken

    def merged(self, library: str = "") -> float:
        return self.seconds(
            f"{self.compiler} -std=c++17 -O0 -w merged.cpp {library} -o merged && ./merged")

    def write_library(self, headers: int, each: int, compiled: bool = False) -> None:
        """A compiled one has other includes in each header, and half its functions in sources."""
        (self.root / "include").mkdir()
        (self.root / "include/common.h").write_text("#pragma once\n")
        merged, calls = "", ""
        for header in range(headers):
            text = "#pragma once\n" + INCLUDES
            source = f'#include "{header}.h"\n'
            if compiled:
                text += "".join(f"#include <{name}>\n" for name in self.rng.sample(OTHERS, 3))
                text += '#include "common.h"\n'
            merged += f'#include "include/{header}.h"\n'
            for index in range(each):
                name = f"f{header}_{index}"
                sample = make_sample(name, self.rng)
                declaration = sample.definition
                if compiled and index % 2:
                    source += declaration.removeprefix("inline ") + "\n"
                    declaration = declaration.removeprefix("inline ").split(" {")[0] + ";"
                text += f"/// >> {sample.call}\n/// {sample.value}\n{declaration}\n"
                merged += f"bool test_{name}() {{ return {sample.call} == {sample.value}; }}\n"
                calls += f"failed |= !test_{name}();\n"
            (self.root / f"include/{header}.h").write_text(text)
            if compiled:
                (self.root / f"include/{header}.cpp").write_text(source)
        main = f"int main() {{\nbool failed = false;\n{calls}return failed;\n}}\n"
        (self.root / "merged.cpp").write_text(merged + main)

    def cold(self, headers: int, each: int) -> Timings:
        self.write_library(headers, each)
        return self.docproof(headers * each), self.merged()

    def warm(self, edit: bool) -> Timings:
        _, merged = self.cold(4, 500)
        if edit:
            header = self.root / "include/0.h"
            header.write_text(header.read_text().replace("/// >>", "/// >> 0;\n/// >>", 1))
        return self.docproof(2000), merged

    def build_library(self, headers: int = 10) -> None:
        self.write_library(headers, 8, compiled=True)
        (self.root / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 4.4)\nproject(bench CXX)\nset(CMAKE_CXX_STANDARD 17)\n"
            "file(GLOB sources include/*.cpp)\nadd_library(bench ${sources})\n")
        self.seconds(f"CXX={self.compiler} cmake -B build -G Ninja "
                     "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON && ninja -C build")

    def edit(self, file: str, old: str, new: str) -> None:
        path = self.root / f"include/{file}"
        path.write_text(path.read_text().replace(old, new, 1))

    def library(self, file: str | None = None, old: str = "", new: str = "",
                headers: int = 10, arguments: str = "include") -> Timings:
        """A built CMake library. With a file, the run after the second of two edits to it."""
        self.build_library(headers)
        taken = self.docproof(8 * headers, "include")
        for _ in range(2 if file else 0):
            self.edit(str(file), old, new)
            self.seconds("ninja -C build")
            taken = self.docproof(8 * headers, arguments)
        return taken, self.merged("build/libbench.a")

    def watch(self) -> Timings:
        """From saving the second edit of an example to its verdict."""
        self.build_library()
        with subprocess.Popen([self.program, "--cache-dir=cache", "--watch", "include"],
                              cwd=self.root, text=True, stdin=subprocess.PIPE,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as watcher:
            assert watcher.stdout
            for edits in range(3):
                start = time.perf_counter()
                if edits:
                    self.edit("0.h", "/// >> ", "/// >> 0; ")
                report = "".join(takewhile(lambda line: "watching" not in line, watcher.stdout))
                taken = time.perf_counter() - start
                if " passed, 0 failed" not in report:
                    sys.exit(report)
            watcher.communicate("q")
        return taken, self.merged("build/libbench.a")

    def programs(self) -> Timings:
        """Against compiling and running each, one after another."""
        page = ""
        for index in range(100):
            sample = make_sample("compute", self.rng)
            code = (f"{INCLUDES}#include <iostream>\n{sample.definition}\n"
                    f"int main() {{ std::cout << {sample.call}; }}\n")
            (self.root / f"{index}.cpp").write_text(code)
            page += f"```cpp\n{code}```\n```output\n{sample.value.strip(chr(34))}\n```\n"
        (self.root / "page.md").write_text(page)
        each = f"for f in *.cpp; do {self.compiler} -std=c++17 $f && ./a.out || exit; done"
        return self.docproof(100, "page.md -- -std=c++17"), self.seconds(each)

    def ctest(self) -> Timings:
        """Against the command line plus as many empty tests."""
        self.write_library(1, 500)
        (self.root / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 4.4)\nproject(bench CXX)\nenable_testing()\n"
            "set(CMAKE_CXX_STANDARD 17)\nfind_package(docproof REQUIRED)\n"
            "add_library(lib INTERFACE)\ndocproof_add_tests(TARGET lib PATHS include)\n")
        (self.root / "empty").mkdir()
        (self.root / "empty/CTestTestfile.cmake").write_text(
            "".join(f"add_test(t{index} {shutil.which('true')})\n" for index in range(500)))
        self.seconds(f"cmake --install '{self.program.parent.parent}' --prefix prefix && "
                     f"cmake -B out -DCMAKE_PREFIX_PATH=$PWD/prefix "
                     f"-DCMAKE_CXX_COMPILER={self.compiler} && cmake --build out")
        return (self.seconds("ctest -j$(nproc) --test-dir out | grep 'out of 500'"),
                self.docproof(500) + self.seconds("ctest -j$(nproc) --test-dir empty"))


WORKLOADS: dict[str, Callable[[Bench], Timings]] = {
    "library": Bench.library,
    "again": lambda bench: bench.library("0.h"),
    "example": lambda bench: bench.library("0.h", "/// >> ", "/// >> 0; "),
    "header": lambda bench: bench.library("0.h", "{ ", "{ (void)0; "),
    "source": lambda bench: bench.library("0.cpp", "{ ", "{ (void)0; "),
    "common": lambda bench: bench.library("common.h", "\n", "\nstruct Added;\n"),
    "hook": lambda bench: bench.library("0.cpp", "{ ", "{ (void)0; ",
                                        arguments="--affected-by include/0.cpp"),
    "watch": Bench.watch,
    "large": lambda bench: bench.library(headers=100),
    "small": lambda bench: bench.cold(1, 5),
    "long": lambda bench: bench.cold(4, 500),
    "many": lambda bench: bench.cold(100, 10),
    "edited": lambda bench: bench.warm(edit=True),
    "unchanged": lambda bench: bench.warm(edit=False),
    "programs": Bench.programs,
    "ctest": Bench.ctest,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("docproof", type=lambda path: Path(path).resolve(strict=True),
                        help="bin/docproof in a build folder")
    parser.add_argument("workloads", nargs="*", help=", ".join(WORKLOADS))
    parser.add_argument("--compiler", default="g++")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_intermixed_args()
    print("workload   docproof     other  ratio")
    for name in options.workloads or WORKLOADS:
        timings = []
        for _ in range(options.runs):
            with tempfile.TemporaryDirectory() as root:
                timings.append(WORKLOADS[name](Bench(options, Path(root))))
        ours, other = (statistics.median(side) for side in zip(*timings))
        print(f"{name:10} {ours:6.2f} s  {other:6.2f} s  {ours / other:5.2f}", flush=True)


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Checks docproof against the compiler on generated examples.

Each example is written twice: as a transcript, and as an ordinary program in which every name is
unique and a function that uses variables is a lambda. The program's output becomes the
transcript's expectation. docproof must then pass the transcript exactly if the program compiles,
and fail it once an expectation is spoilt. Nothing here is shared with docproof.
"""

import argparse
import collections
import json
import random
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PER_HEADER = 25
PRELUDE = """\
#include <stdio.h>
#define TEXT_(x) #x
#define TEXT(x) TEXT_(x)
#define VERSION TEXT(2) ".0"
#define TWICE(x) ((x) * 2)
#define DECLARE(name, value) int name = value
#define GETTER(name, value) int name(void) { return value; }
#define SAY(x) do { printf("say %d\\n", x); } while (0)
#define REPEAT(n) for (int turn = 0; turn < (n); ++turn)
"""
LIBRARY = """\
inline int ticks = 0, level = {n};
inline int tick() {{ return ++ticks; }}
inline int pick(double) {{ return {n} + 1; }}
struct Loud {{ int n; Loud(int n) : n(n) {{ printf("made %d\\n", n); }} }};
struct loud_t {{ int n = tick(); }};
struct Key {{ int k; }};
struct Exact {{ explicit Exact(int n) : n(n) {{}} int n; }};
template <class T> struct Trait {{ static const int id = 0; }};
template <class T> int hooked(T value) {{ return hook(value); }}
"""
C_LIBRARY = """\
static int ticks, level = 3;
static int tick(void) { return ++ticks; }
static int pick(double x) { return (int)x + 1; }
typedef struct { int k; } Key;
"""
# Few, so that they collide with each other and with the library's.
NAMES = ["a", "b", "level", "step_t", "count", "pick", "size"]


class Example:
    """Text is kept as pairs: what the transcript says, and what the program says."""

    def __init__(self, rng, is_c, number):
        self.rng, self.is_c, self.number = rng, is_c, number
        self.steps, self.top, self.body = [], [], []
        self.known = {"level": ("int", "level"), "pick": ("function", "pick")}
        self.done = set()
        self.may_be_wrong = False
        makers = [self.variable, self.variable, self.function, self.show, self.assign, self.loop,
                  self.record, self.macro, self.array]
        if not is_c:
            makers += [self.loud, self.reference, self.closure, self.binding, self.constant,
                       self.template, self.overload, self.extension]
        for _ in range(rng.randint(3, 8)):
            rng.choice(makers)()
        if rng.random() < 0.15:
            self.mistake()
        self.show()

    def fresh(self, name=None):
        name = name or self.rng.choice(NAMES)
        self.known.pop(name, None)
        return name, f"{name}_{self.number}_{len(self.steps)}"

    def of_kind(self, *kinds):
        found = [(name, own) for name, (kind, own) in sorted(self.known.items()) if kind in kinds]
        return self.rng.choice(found) if found else None

    def value(self, has_effects=True):
        """An int. At most one part has effects, so the order of evaluation cannot matter."""
        n = str(self.rng.randint(1, 9))
        if has_effects and self.rng.random() < 0.4:
            called = self.of_kind("function")
            if called and self.rng.random() < 0.8:
                return tuple(f"{name}({n})" for name in called)
            return "tick()", "tick()"
        forms = {"int": "{}", "constant": "{}", "object": "{}.n", "array": "{}[1]"}
        parts = [(n, n)]
        for _ in range(2):
            kind = self.rng.choice(sorted(forms))
            if found := self.of_kind(kind):
                parts.append(tuple(forms[kind].format(name) for name in found))
        self.rng.shuffle(parts)
        joint = self.rng.choice([" + ", " * ", " & "])
        return tuple(f"({joint.join(side)}) % 97" for side in zip(*parts))

    def step(self, said, meant=None, top=""):
        self.steps.append(said)
        self.top.append(top)
        self.body.append(said if meant is None else meant)

    def both(self, form, *pairs):
        said, meant = (form.format(*side) for side in zip(*pairs))
        # A missing `;` is supplied.
        self.step(said.rstrip(";") if self.rng.random() < 0.2 and "=" in form[:16] else said, meant)

    def declare(self, kind, form, *pairs, name=None):
        name = name or self.fresh()
        self.both(form, name, *pairs)
        self.known[name[0]] = (kind, name[1])

    def variable(self):
        name = self.fresh()
        forms = ["int {} = {};", "static int {} = {};" if not self.is_c else "int {} = {};"]
        form = self.rng.choice(forms + ([] if self.is_c else ["auto {} = {};", "int {}({});"]))
        self.declare("int", form, self.value(), name=name)

    def constant(self):
        name = self.fresh()
        self.declare("constant", "const int {} = {};", self.value(), name=name)

    def array(self):
        name = self.fresh()
        self.declare("array", "int {}[2] = {{0, {}}};", self.value(), name=name)

    def loud(self):
        name = self.fresh()
        form = self.rng.choice(["Loud {}({});", "Loud {} = {};", "loud_t {};", "loud_t {}{{{}}};"])
        self.declare("object", form, self.value(), name=name)

    def reference(self):
        name = self.fresh()
        if target := self.of_kind("int"):
            self.declare("int", "int &{} = {};", target, name=name)
        else:
            self.declare("object", "const Loud &{} = Loud({});", self.value(), name=name)

    def closure(self):
        name = self.fresh()
        form = "auto {} = [%s](int x) {{ return x + {}; }};" % self.rng.choice("&=")
        self.declare("function", form, self.value(has_effects=False), name=name)

    def binding(self):
        name = self.fresh()
        self.declare("int", "auto [{}] = Key{{{}}};", self.value(), name=name)

    def function(self):
        (said, meant), changed = self.fresh(), self.of_kind("int")
        value = self.value()
        bodies = [f"{{ {f'++{changed[i]}; ' if changed else ''}return x + {value[i]}; }}"
                  for i in (0, 1)]
        gap = self.rng.choice([" ", "\n   "])
        if self.is_c:
            # C has no lambdas, but a macro sees the same variables.
            inner = bodies[1][1:-1].replace("return ", "")
            self.step(f"int {said}(int x){gap}{bodies[0]}", "",
                      f"#define {meant}(given) ({{ int x = given; {inner} }})")
        else:
            self.step(f"int {said}(int x){gap}{bodies[0]}",
                      f"auto {meant} = [&](int x) {bodies[1]};")
        self.known[said] = ("function", meant)

    def template(self):
        (said, meant), value = self.fresh(name=f"generic{len(self.steps)}"), self.value()
        self.step(f"template <class T>\n   int {said}(T x) {{ return x + {value[0]}; }}",
                  f"auto {meant} = [&](auto x) {{ return x + {value[1]}; }};")
        self.known[said] = ("function", meant)

    def record(self):
        name, tag = self.fresh(), (f"Own{len(self.steps)}",) * 2
        self.both("struct {} {{ int n; }};", tag)
        self.declare("object", "struct {1} {0} = {{{2}}};", tag, self.value(), name=name)

    def macro(self):
        name = self.fresh()
        if self.rng.random() < 0.5:
            self.declare("int", "DECLARE({}, {});", self.value(), name=name)
        else:
            self.step(f"GETTER({name[0]}, 4)", "", f"GETTER({name[1]}, 4)")
            self.print((f"{name[0]}()", f"{name[1]}()"))

    def assign(self):
        if target := self.of_kind("int"):
            self.both("{} = {};" if self.is_c else "({} = {});", target, self.value(False))
            self.steps[-1] = self.steps[-1].rstrip(";") + ";"

    def loop(self):
        form = self.rng.choice(["REPEAT(2) SAY({0});", "if ({0} % 2)\n     SAY(1);",
                                "if ({0} % 2)\n>>   SAY(1);\n>> else\n>>   SAY(2);"])
        value = self.value()
        self.step(form.format(value[0]), form.format(value[1]).replace(">>", ""))

    def probe(self, code):
        """Shows what `code` means just here, among the definitions."""
        name = f"probe{len(self.steps)}"
        self.step(f'printf("%d\\n", {code});', f'printf("%d\\n", {name}());',
                  f"int {name}() {{ return {code}; }}")

    def define(self, code):
        self.step(code, "", code)

    def overload(self):
        if self.done.isdisjoint({"overload"}):
            self.done.add("overload")
            self.define("struct Tag {};")
            for parameter, result in ("long", 1), ("int", 2):
                self.define(f"int rank(Tag, {parameter}) {{ return {result}; }}")
                self.probe("rank(Tag(), 0)")

    def extension(self):
        definition, use = self.rng.choice(EXTENSIONS)
        if use not in self.done:
            self.done.add(use)
            self.define(definition)
            self.probe(use)

    def mistake(self):
        self.may_be_wrong = True
        if self.is_c:
            self.step(self.rng.choice(["gone(1);", "int *p = 5;", "tick(1, 2);"]))
            return
        definition, use = self.rng.choice(EXTENSIONS)
        if use not in self.done and "hook" not in use and self.rng.random() < 0.6:
            self.probe(use)
            self.define(definition)
        else:
            self.step(self.rng.choice(["Exact exact = 5;", "int narrow{1.5};", "Key copy = 1;",
                                       "int twin = 1; int twin = 2;"]))
            self.function()

    def print(self, value):
        self.step(f'printf("%d\\n", {value[0]});', f'printf("%d\\n", {value[1]});')

    def show(self):
        choice, value = self.rng.random(), self.value()
        if choice < 0.05:
            self.step("VERSION", 'printf("\\"%s\\"\\n", VERSION);')
        elif choice < 0.25:
            form = self.rng.choice(["{}", "TWICE({})"])
            self.step(form.format(value[0]), f'printf("%d\\n", {form.format(value[1])});')
        else:
            self.print(value)

    def enclosed(self, *parts):
        text = "\n".join(parts)
        if self.is_c:
            return text + "\n"
        return f"namespace lib{self.number} {{\n{LIBRARY.format(n=self.number % 7)}{text}\n}}\n"

    def program(self):
        steps = "".join(f'{{ {code}\n puts("@");\n' for code in self.body)
        return self.enclosed(*self.top,
                             f"void run{self.number}(void) {{\n{steps}{'}' * len(self.body)} }}")

    def transcript(self, outputs):
        text = "".join(f">> {code}\n{output}" for code, output in zip(self.steps, outputs))
        return self.enclosed(*(f"/// {line}" for line in text.splitlines()),
                             f"void example{self.number}(void);")


EXTENSIONS = [
    ("int operator-(Key x, Key y) { return x.k - y.k; }", "Key{5} - Key{2}"),
    ("template <> struct Trait<Key> { static const int id = 6; };", "Trait<Key>::id"),
    ("namespace util { int three = tick() * 0 + 3; }", "util::three"),
    ("int hook(Key x) { return x.k; }", "hooked(Key{8})"),
]


def run(command, folder):
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


def check_header(options, index):
    """Returns how each example of one header fared."""
    rng = random.Random(f"{options.seed} {index}")
    is_c = index % 5 == 4
    examples = [Example(rng, is_c, number) for number in range(PER_HEADER)]
    # A namespace's variable would start before `main` in the program.
    for example in examples:
        example.top = [code.replace("= tick() * 0 + 3", "= 3") for code in example.top]
        example.body = [("tick();" if "tick() * 0" in said else code)
                        for said, code in zip(example.steps, example.body)]
    suffix, prelude = (".c", PRELUDE + C_LIBRARY) if is_c else (".cpp", PRELUDE)
    compiler = [options.compiler, "-xc", "-Werror=implicit", "-Werror=int-conversion"] if is_c \
        else [options.compiler, "-std=gnu++20"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)

        def compiles(example):
            (folder / f"one{suffix}").write_text(prelude + example.program())
            return run([*compiler, "-fsyntax-only", f"one{suffix}"], folder).returncode == 0

        valid = [each for each in examples if not each.may_be_wrong or compiles(each)]
        calls = "".join(f"if (n == {each.number}) {'' if is_c else f'lib{each.number}::'}"
                        f"run{each.number}();\n" for each in valid)
        (folder / f"all{suffix}").write_text(
            prelude + "".join(each.program() for each in valid)
            + f'int main(int n, char **given) {{ sscanf(given[1], "%d", &n);\n{calls} }}\n')
        built = run([*compiler, f"all{suffix}", "-o", "all"], folder)
        if built.returncode:
            sys.exit(f"a generated program does not compile:\n{built.stderr}")
        wanted, texts = [], []
        for each in examples:
            outputs = [""] * len(each.steps)
            verdict = "compile"
            if each in valid:
                outputs = run(["./all", str(each.number)], folder).stdout.split("@\n")[:-1]
                verdict = "output" if rng.random() < 0.1 else "passed"
                outputs[-1] += "1\n" * (verdict == "output")
            wanted.append(verdict)
            texts.append(each.transcript(outputs))
        (folder / "lib.h").write_text(prelude + "".join(texts))
        done = run([options.binary, f"--compiler={options.compiler}", "--format=json", "-j1",
                    f"--cache-dir={options.cache}", "lib.h", "--", "-xc" if is_c else "-xc++"],
                   folder)
    if done.returncode > 1:
        sys.exit(done.stderr)
    results = json.loads(done.stdout)["examples"]
    assert len(results) == len(examples)
    outcomes = []
    for verdict, text, result in zip(wanted, texts, results):
        got = result.get("reason") or result["status"]
        outcomes.append("agreed" if got == verdict else "refused" if got == "syntax" else
                        "passed falsely" if got == "passed" else "disagreed")
        if outcomes[-1] != "agreed" and not options.quiet:
            comment = "".join(line + "\n" for line in text.splitlines() if line.startswith("///"))
            print(f"header {index}: wanted {verdict}, got {result.get('failure', got)}\n{comment}")
    return outcomes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=lambda text: Path(text).resolve())
    parser.add_argument("--compiler", default="g++")
    parser.add_argument("--count", type=int, default=125)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--quiet", action="store_true")
    options = parser.parse_args()
    counts = collections.Counter()
    with tempfile.TemporaryDirectory() as options.cache, ThreadPoolExecutor(options.jobs) as pool:
        for outcomes in pool.map(lambda index: check_header(options, index),
                                 range(options.count // PER_HEADER)):
            counts.update(outcomes)
    print(", ".join(f"{counts[what]} {what}"
                    for what in ("agreed", "refused", "disagreed", "passed falsely")))
    return counts["disagreed"] + counts["passed falsely"] > 0


if __name__ == "__main__":
    sys.exit(main())

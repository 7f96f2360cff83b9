"""random_flow.py [--timer] SOURCE FIRST_SEED COUNT COMPILER...

Each function has one caller, so every region has one path. A region that is closed late, early or
not at all shows as a path that should not exist.

With --timer, a signal handler runs the program too, and only the sums over all paths are known.
"""

import os
import random
import subprocess
import sys
from dataclasses import dataclass, replace

sys.dont_write_bytecode = True
sys.path.insert(0, os.path.join(os.path.dirname(__file__), "..", "..", "..", "support"))
import rows  # noqa: E402


@dataclass(frozen=True)
class Scope:
    path: tuple = ()
    depth: int = 0
    exits: tuple = ("return 1;",)


class Program:
    def __init__(self, seed, cplusplus):
        self.random = random.Random(seed)
        self.cplusplus = cplusplus
        self.regions = []
        self.functions = []
        self.names = 0

    def fresh(self, prefix):
        self.names += 1
        return f"{prefix}{self.names}"

    def region(self, scope, verb="region", is_loop=False):
        number = len(self.regions)
        inner = replace(scope, path=(*scope.path, f"r{number}"))
        self.regions.append((inner.path, is_loop))
        clause = self.random.choice(["", " bytes(1)"])
        return f'\n#pragma meter {verb}("r{number}"){clause}\n', number, inner

    def statements(self, scope):
        deeper = replace(scope, depth=scope.depth + 1)
        return "\n".join(self.statement(deeper) for _ in range(self.random.randint(2, 3)))

    def statement(self, scope):
        kinds = [self.leave, self.declaration]
        if scope.depth < 5:
            kinds += [self.loop, self.loop, self.block, self.run, self.branch, self.switch,
                      self.call, self.label] + [self.attempt] * self.cplusplus
        return self.random.choice(kinds)(scope)

    def leave(self, scope):
        return f"if (pick(6) == 0) {self.random.choice(scope.exits)}"

    def declaration(self, scope):
        pragma, number, _ = self.region(scope)
        name = self.fresh("v")
        if self.cplusplus:  # where no jump may pass an initialiser
            return f"{{{pragma}int {name} = calls[{number}]++; state += {name}; }}"
        return f";{pragma}int {name} = calls[{number}]++; state += {name};"

    def loop(self, scope):
        pragma, number, inner = self.region(scope, is_loop=True)
        body = self.statements(replace(inner, exits=(*inner.exits, "break;", "continue;")))
        body = f"{{ iterations[{number}]++; {body} }}"
        i = self.fresh("i")
        loop = self.random.choice([
            f"for (; {i} > 0; {i}--) {body}",
            f"while ({i}-- > 0) {body}",
            f"do {body} while ({i}-- > 1);",
        ])
        return f"{{ int {i} = pick(4); calls[{number}]++;{pragma}{loop} }}"

    def block(self, scope):
        pragma, number, inner = self.region(scope)
        return f"{pragma}{{ calls[{number}]++; {self.statements(inner)} }}"

    def run(self, scope):
        pragma, number, inner = self.region(scope, "begin")
        name = self.fresh("v")
        return (f";{pragma}int {name}; {name} = calls[{number}]++; {self.statements(inner)}"
                f"\n#pragma meter end\nstate += {name};")

    def branch(self, scope):
        pragma, number, _ = self.region(scope)
        return f"if (pick(3) == 0){pragma}calls[{number}]++; else {{ {self.statements(scope)} }}"

    def switch(self, scope):
        inner = replace(scope, exits=(*scope.exits, "break;"))
        return (f"switch (pick(3)) {{ case 0: {self.statements(inner)} break; "
                f"case 1: {self.statement(replace(inner, depth=5))} default: state++; }}")

    def label(self, scope):
        name = self.fresh("label")
        body = self.statements(replace(scope, exits=(*scope.exits, f"goto {name};")))
        return f"if (pick(8) == 0) goto {name}; {body} {name}:;"

    def attempt(self, scope):
        body = self.statements(replace(scope, exits=(*scope.exits, "throw 1;")))
        return f"try {{ {body} }} catch (int) {{ {self.block(replace(scope, depth=4))} }}"

    def call(self, scope):
        pragma, number, inner = self.region(scope)
        exits = tuple(way for way in scope.exits if way.startswith(("return", "throw")))
        body = self.statements(replace(inner, exits=exits))
        name = self.fresh("f")
        self.functions.append(
            f"{pragma}static int {name}(void) {{ calls[{number}]++; {body} return 0; }}")
        return f"state += {name}();"

    def source(self, timer):
        entry = self.call(Scope()) + self.call(Scope())
        count = len(self.regions)
        rounds = "round < 50 || ticks < 2000" if timer else "round < 50"
        return f"""#include <signal.h>
#include <stdio.h>
#include <sys/time.h>
static {"_Atomic " * timer}unsigned calls[{count}], iterations[{count}], state = 1, ticks;
static int pick(int n) {{ return ((state = state * 1664525u + 1013904223u) >> 16) % n; }}
{"".join(self.functions)}
static void once(int unused) {{ {entry} }}
static void setTimer(int micros) {{
  struct itimerval next = {{{{0, 0}}, {{0, micros}}}};
  setitimer(ITIMER_REAL, &next, 0);
}}
static void tick(int signal) {{ once(0); if (++ticks < 2000) setTimer(20 + pick(50)); }}
int main(int argc, char **argv) {{
  if ({int(timer)}) once(0), signal(SIGALRM, tick), setTimer(1);
  for (int round = 0; {rounds}; round++) once(0);
  FILE *counts = fopen(argv[argc - 1], "w");
  for (int i = 0; i < {count}; i++) fprintf(counts, "%u %u\\n", calls[i], iterations[i]);
  return fclose(counts);
}}
"""


def by_site(figures):
    sums = {}
    for path, (calls, iterations) in figures.items():
        before = sums.get(path[-1:], (0, 0))
        sums[path[-1:]] = (before[0] + calls, before[1] + (iterations or 0))
    return sums


def check(source, seed, compiler, timer):
    program = Program(seed, source.endswith(".cpp"))
    with open(source, "w") as file:
        file.write(program.source(timer))
    subprocess.run([*compiler, "-w", source, "-o", source + ".exe"], check=True)
    report = rows.measure([source + ".exe", source + ".counts"])
    measured = {tuple(r["path"]): (r["calls"], r["iterations"]) for r in report["regions"]}
    with open(source + ".counts") as file:
        counts = [tuple(map(int, line.split())) for line in file]
    expected = {
        path: (calls, iterations if is_loop else None)
        for (path, is_loop), (calls, iterations) in zip(program.regions, counts) if calls
    }
    if timer:
        measured, expected = by_site(measured), by_site(expected)
        times = [region["seconds"] for region in report["regions"]]
        notes = [note for note in report["notes"] if "stop" in note]
        if notes or None in times or max(times) > report["seconds"]:
            sys.exit(f"seed {seed}, {source}: a time is spoiled: {report['notes']}")
    wrong = sorted(set(measured.items()) ^ set(expected.items()), key=lambda item: item[0])
    if wrong or len(expected) < 2:
        sys.exit(f"seed {seed}, {source}: the report and the program differ in {wrong[:6]}")


if __name__ == "__main__":
    timer = sys.argv[1] == "--timer"
    source, first, count, *compiler = sys.argv[1 + timer:]
    for seed in range(int(first), int(first) + int(count)):
        check(source, seed, compiler, timer)

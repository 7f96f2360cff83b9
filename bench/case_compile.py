"""What Pragmeter adds to the time that a C++ file takes to compile."""

from functools import partial
from pathlib import Path
from typing import Iterator, Sequence

from harness import Argument, Context, Result, interleave, seconds

ROUNDS = 11
DIRECTIVES = 20


def write_source(path: Path, directives: bool) -> Path:
    """Library headers and many small kernels, as in a typical file of a simulation code."""
    headers = "algorithm cmath functional iostream map numeric random sstream vector".split()
    lines = [f"#include <{header}>" for header in headers]
    for number in range(3 * DIRECTIVES):
        measured = directives and number % 3 == 0
        lines.append(f"""
double kernel{number}(std::vector<double> &a, const std::vector<double> &b,
                      std::map<int, double> &totals) {{
  double sum = 0;
{f'#pragma meter region("kernel{number}") flops(5.0 * a.size())' if measured else ''}
  for (std::size_t i = 1; i + 1 < a.size(); ++i)
    sum += a[i] = {number}.5 * b[i] + std::sqrt(b[i - 1] + b[i + 1]);
  std::ostringstream label;
  label << sum;
  return totals[{number}] += sum + label.str().size();
}}""")
    path.write_text("\n".join(lines))
    return path


def compare(context: Context, case: str, plain: Sequence[Argument], ours: Sequence[Argument],
            targets: tuple[float, float]) -> Iterator[Result]:
    bare = write_source(context.scratch / "bare.cpp", directives=False)
    marked = write_source(context.scratch / "marked.cpp", directives=True)
    flags: list[Argument] = ["-O2", "-c", "-o", context.scratch / "out.o"]
    commands = [[*plain, *flags, bare], [*ours, *flags, bare], [*ours, *flags, marked]]
    baseline, *measured = map(min, interleave(ROUNDS, *(partial(seconds, c) for c in commands)))
    for name, time, target in zip(["no directive", f"{DIRECTIVES} directives"], measured, targets):
        yield Result(f"Compile time, {case}, {name}", time, "s", baseline, "plain", target)


def run(context: Context) -> Iterator[Result]:
    clang = "clang++-22"
    yield from compare(context, "the flag", [clang], [clang, context.flag], (1.03, 1.10))
    yield from compare(context, "g++", ["g++"], [context.tool("pragmeter-cc"), "g++"], (1.15, 2.5))

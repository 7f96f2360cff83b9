"""What Pragmeter adds to the time that a file takes to compile."""

from functools import partial
from pathlib import Path
from typing import Callable, Iterator, Sequence

from harness import FORTRAN_COMPILERS, Argument, Context, Result, interleave, seconds

ROUNDS = 7
DIRECTIVES = 20


def write_cpp(stem: Path, directives: bool, kernels: int = 3 * DIRECTIVES) -> Path:
    """Library headers and many small kernels, as in a typical file of a simulation code."""
    headers = "algorithm cmath functional iostream map numeric random sstream vector".split()
    lines = [f"#include <{header}>" for header in headers]
    for number in range(kernels):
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
    path = stem.with_suffix(".cpp")
    path.write_text("\n".join(lines))
    return path


def write_fortran(stem: Path, directives: bool) -> Path:
    """Stencils on assumed-shape arrays."""
    lines = []
    for number in range(3 * DIRECTIVES):
        measured = directives and number % 3 == 0
        lines.append(f"""
subroutine kernel{number}(a, b, total)
  real(8) :: a(:, :), b(:, :), total
  {f'!$meter region("kernel{number}") flops(5.0 * size(a))' if measured else ''}
  do j = 2, size(a, 2) - 1
    do i = 2, size(a, 1) - 1
      a(i, j) = {number}.5 * b(i, j) + sqrt(b(i - 1, j) + b(i + 1, j)) - b(i, j - 1) * b(i, j + 1)
    end do
  end do
  b = merge(a, cshift(b, 1, 2), a > b) + transpose(a)
  total = sum(a * b) + maxval(abs(a - b)) + norm2(b)
  write (*, *) "kernel{number}", total, minloc(a)
end subroutine
""")
    path = stem.with_suffix(".F90")
    path.write_text("".join(lines))
    return path


def compare(context: Context, case: str, plain: str, ours: Sequence[Argument],
            write: Callable[[Path, bool], Path], targets: tuple[float, float]) -> Iterator[Result]:
    bare = write(context.scratch / "bare", False)
    marked = write(context.scratch / "marked", True)
    flags: list[Argument] = ["-O2", "-c", "-o", context.scratch / "out.o"]
    commands = [[plain, *flags, bare], [*ours, *flags, bare], [*ours, *flags, marked]]
    samples = interleave(ROUNDS, *(partial(seconds, command) for command in commands))
    baseline, *measured = (min(taken) for taken in samples)
    for name, time, target in zip(["no directive", f"{DIRECTIVES} directives"], measured, targets):
        yield Result(f"Compile time, {case}, {name}", time, "s", baseline, "plain", target)


def compare_auto(context: Context, case: str, kernels: int, *more: str) -> Result:
    source = write_cpp(context.scratch / "auto", False, kernels)
    plain: list[Argument] = ["g++", "-O2", *more, "-c", "-o", context.scratch / "out.o", source]
    ours: list[Argument] = [context.tool("pragmeter-cc"), "--auto=functions,loops", *plain]
    samples = interleave(ROUNDS, partial(seconds, plain), partial(seconds, ours))
    baseline, time = (min(taken) for taken in samples)
    return Result(f"Compile time, g++, --auto{case}", time, "s", baseline, "plain", 1.5)


def run(context: Context) -> Iterator[Result]:
    clang = "clang++-22"
    yield from compare(context, "the flag", clang, [clang, context.flag], write_cpp, (1.03, 1.10))
    launcher = context.tool("pragmeter-cc")
    yield from compare(context, "g++", "g++", [launcher, "g++"], write_cpp, (1.15, 2.5))
    for name in FORTRAN_COMPILERS:
        yield from compare(context, name, name, [launcher, name], write_fortran, (1.15, 2.5))
    yield compare_auto(context, "", 3 * DIRECTIVES)
    yield compare_auto(context, ", -Wall", 3 * DIRECTIVES, "-Wall")
    yield compare_auto(context, ", little but headers", 3)

"""How Pragmeter's own part of a build grows when a file has ten times as much of one thing."""

from functools import partial
from pathlib import Path
from typing import Iterator, NamedTuple

from harness import Argument, Context, Result, interleave, seconds

ROUNDS = 3
FEW, MANY = 500, 5000
TARGET = 12


class Shape(NamedTuple):
    """`part` is repeated, with its number for `@` and the next one for `?`."""

    suffix: str
    head: str
    part: str
    tail: str = ""

    def write(self, stem: Path, count: int) -> Path:
        parts = (self.part.replace("@", str(n)).replace("?", str((n + 1) % count))
                 for n in range(count))
        path = stem.with_suffix(self.suffix)
        path.write_text("\n".join([self.head, *parts, self.tail, ""]))
        return path


LOOP = "for (int i = 0; i < n; ++i) a[i] += @;"
OPEN = "int g(int), MPI_Barrier(int), a[99]; int f(int n) { int x = g(n);"
CLOSE = "return x; }"
DO = "do i = 1, n\n a(i) = a(i) + @\nend do"
SUBROUTINE = "subroutine s(a, n)\nreal a(n)"

SHAPES = {
    "loops of a function": Shape(".c", OPEN, LOOP, CLOSE),
    "functions": Shape(".c", "int a[99];", f"void f@(int n) {{ {LOOP} }}"),
    "directives of a function": Shape(
        ".c", OPEN, f"#pragma meter region flops(n)\ng(@);\n{LOOP}", CLOSE),
    "functions with directives": Shape(
        ".c", "int g(int);", "#pragma meter region flops(n)\nint f@(int n) { return g(n); }"),
    "MPI calls": Shape(".c", OPEN, "MPI_Barrier(@);", CLOSE),
    "returns": Shape(
        ".c", OPEN, f"int y@ = x + @; if (y@ < 9) return g(y@); {LOOP} if (y@) return 0;", CLOSE),
    "jumps past regions": Shape(
        ".c", OPEN, "l@: if (g(@)) goto l?;\n#pragma meter region\nint y@ = g(x);", CLOSE),
    "computed gotos": Shape(
        ".c", OPEN + "void **to = __builtin_alloca(n);",
        f"l@: to[@] = &&l@; {LOOP} goto *to[g(n)];", CLOSE),
    "tail calls": Shape(
        ".c", "int a[99], (*next)(int);",
        f"int f?(int); int f@(int n) {{ {LOOP} if (a[0]) return next(n); return f?(n); }}"),
    "templates and lambdas": Shape(
        ".cpp", f"template <class F> void each(F f, int n) {{ while (n--) f(n); }} {OPEN}",
        f"each([](int n) {{ {LOOP} }}, n);", CLOSE),
    "Fortran loops": Shape(".f90", SUBROUTINE, f"{DO}\nif (a(1) < 0) return", "end"),
    "Fortran procedures": Shape(
        ".f90", "module m\ncontains",
        f"subroutine s@(a, n)\nreal a(n)\n{DO}\ncall s?(a, n)\nend subroutine", "end module"),
    "Fortran directives": Shape(".f90", SUBROUTINE, "!$meter region\nx@ = a(@)", "end"),
    "Fortran MPI calls": Shape(".f90", SUBROUTINE, "call mpi_barrier(@, n)", "end"),
    "Fortran labels": Shape(
        ".f90", SUBROUTINE, "do 1@ i = 1, n\nif (a(i) > 0) go to 2?\n1@ a(i) = 0\n2@ continue",
        "end"),
    "Fortran calls in a loop": Shape(
        ".f90", "recursive subroutine s(a, n)\nreal a(n, n)\ndo j = 1, n",
        "x@ = p(a(:, j), n)\ncall s(a, @)",
        "end do\ncontains\npure real function p(b, m)\nreal, intent(in) :: b(:)\n"
        "integer, intent(in) :: m\np = sum(b(:m))\nend function\nend"),
}


def commands(context: Context, shape: Shape) -> dict[str, list[Argument]]:
    """None generates code, which is the compiler's work and may grow in any way."""
    kinds = "auto=functions,loops,mpi"
    found: dict[str, list[Argument]] = {}
    found["rewriter"] = [context.tool("pragmeter"), "rewrite", f"--{kinds}", "-o",
                         context.scratch / "out"]
    if shape.suffix != ".f90":
        found["plugin"] = ["clang-22", context.flag, f"-fplugin-arg-pragmeter-{kinds}", "-O2",
                           "-fsyntax-only"]
    return found


def run(context: Context) -> Iterator[Result]:
    for name, shape in SHAPES.items():
        files = [shape.write(context.scratch / f"n{count}", count) for count in (FEW, MANY)]
        for route, command in commands(context, shape).items():
            samples = interleave(ROUNDS, *(partial(seconds, [*command, file]) for file in files))
            few, many = (min(taken) for taken in samples)
            yield Result(f"{MANY:,} {name}, {route}", many, "s", few, f"{FEW}", TARGET)

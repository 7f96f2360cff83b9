"""What counting FLOPs and bytes costs, to run and to compile."""

from functools import partial
from statistics import geometric_mean
from typing import Iterator, Optional

from case_compile import write_cpp
from harness import Argument, Context, Result, interleave, seconds
from harness import run as execute

BRANCHY = ["calls", "sorting", "parsing"]


def compare_copies(
    context: Context, *options: Argument, compiler: str = "clang-22"
) -> dict[str, tuple[float, float]]:
    """The nanoseconds of each kernel, with these options of pragmeter-cc and in a plain build."""
    # Aligned loops keep the luck of placement out of the comparison.
    flags = ["-c", "-O3", "-march=native", "-falign-loops=64", "-falign-functions=64"]
    build = partial(context.compile, "work", *flags, compiler=compiler)
    plain = build("-DKERNEL(name)=plain_##name")
    counted = build("-DKERNEL(name)=counted_##name", options=options)
    lines = execute([context.compile("work", plain, counted, context.flag)]).splitlines()
    return {name: (float(ours), float(bare)) for name, ours, bare in map(str.split, lines)}


def run_times(context: Context, compiler: str, target: float) -> Iterator[Result]:
    times = compare_copies(context, "--work", compiler=compiler)
    case = f"--work, {compiler}"
    loops = [pair for name, pair in times.items() if name not in BRANCHY]
    ours, bare = (geometric_mean(column) for column in zip(*loops))
    yield Result(f"{case}, mean of {len(loops)} loop kernels", ours, "ns", bare, "plain", target)
    for name, (ours, bare) in times.items():
        yield Result(f"{case}, {name}", ours, "ns", bare, "plain", 1.3 if name in BRANCHY else None)


def compile_times(context: Context, cc: str, cxx: str, target: Optional[float]) -> Iterator[Result]:
    kernels: list[Argument] = [context.root / "bench" / "programs" / "work.c", "-DKERNEL(x)=x"]
    sources: dict[str, list[Argument]] = {
        "these kernels": [cc, "-O3", "-march=native", *kernels],
        "C++": [cxx, "-O2", write_cpp(context.scratch / f"marked-{cc}", True)],
    }
    launcher = context.tool("pragmeter-cc")
    rounds = 7 if target else 3
    for name, command in sources.items():
        build = [*command, "-c", "-o", context.scratch / "out.o"]
        counted = partial(seconds, [launcher, "--work", *build])
        timings = interleave(rounds, counted, partial(seconds, [launcher, *build]))
        ours, bare = (min(each) for each in timings)
        yield Result(f"Compile time, --work, {cc}, {name}", ours, "s", bare, "without it", target)


def run(context: Context) -> Iterator[Result]:
    yield from run_times(context, "clang-22", 1.02)
    yield from run_times(context, "gcc", 1.03)
    yield from compile_times(context, "clang-22", "clang++-22", 1.15)
    yield from compile_times(context, "gcc", "g++", None)

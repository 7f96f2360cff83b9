"""What counting FLOPs and bytes costs, to run and to compile."""

from functools import partial
from statistics import geometric_mean
from typing import Iterator

from case_compile import ROUNDS, write_cpp
from harness import Argument, Context, Result, interleave, seconds
from harness import run as execute

BRANCHY = ["calls", "sorting", "parsing"]
WORK = "-fplugin-arg-pragmeter-work"


def compare_copies(context: Context, *options: str) -> dict[str, tuple[float, float]]:
    """The nanoseconds of each kernel, with the plugin's options and in a plain build."""
    # Aligned loops keep the luck of placement out of the comparison.
    flags = ["-c", "-O3", "-march=native", "-falign-loops=64", "-falign-functions=64"]
    plain = context.compile("work", *flags, "-DKERNEL(name)=plain_##name")
    flags += [context.flag, *options]
    counted = context.compile("work", *flags, "-DKERNEL(name)=counted_##name")
    lines = execute([context.compile("work", plain, counted, context.flag)]).splitlines()
    return {name: (float(ours), float(bare)) for name, ours, bare in map(str.split, lines)}


def run(context: Context) -> Iterator[Result]:
    times = compare_copies(context, WORK)
    loops = [pair for name, pair in times.items() if name not in BRANCHY]
    ours, bare = (geometric_mean(column) for column in zip(*loops))
    yield Result(f"--work, mean of {len(loops)} loop kernels", ours, "ns", bare, "plain", 1.02)
    for name in times:
        ours, bare = times[name]
        yield Result(f"--work, {name}", ours, "ns", bare, "plain", 1.3 if name in BRANCHY else None)

    kernels: list[Argument] = [context.root / "bench" / "programs" / "work.c", "-DKERNEL(x)=x"]
    sources: dict[str, list[Argument]] = {
        "these kernels": ["clang-22", "-O3", "-march=native", *kernels],
        "C++": ["clang++-22", "-O2", write_cpp(context.scratch / "marked", True)],
    }
    for name, command in sources.items():
        build = [*command, context.flag, "-c", "-o", context.scratch / "out.o"]
        timers = partial(seconds, [*build, WORK]), partial(seconds, build)
        ours, bare = (min(each) for each in interleave(2 * ROUNDS, *timers))
        yield Result(f"Compile time, --work, {name}", ours, "s", bare, "without it", 1.15)

"""Whole programs that call a lot, under --auto, beside gprof's hooks and gcov's counters."""

from functools import partial
from pathlib import Path
from typing import Iterator

from harness import Context, Result, interleave, timed

PROGRAMS = ["interpreter", "search", "compressor"]
COMPILERS = ["gcc", "clang-22"]
OTHER_TOOLS = ["-pg", "-fprofile-arcs"]
ROUNDS = 3


def compare(context: Context, name: str, compiler: str) -> Result:
    build = partial(context.compile, name, compiler=compiler)
    programs = [build(), build(options=["--auto=functions,loops"]), *map(build, OTHER_TOOLS)]
    # Otherwise they leave their files in the working directory.
    settings = {"GMON_OUT_PREFIX": f"{context.scratch}/gmon", "GCOV_PREFIX": str(context.scratch)}
    checksums: set[str] = set()

    def time(program: Path) -> float:
        taken, checksum = timed([program], settings)
        checksums.add(checksum)
        return taken

    samples = interleave(ROUNDS, *(partial(time, program) for program in programs))
    plain, ours, *others = (min(each) for each in samples)
    if len(checksums) != 1:
        raise RuntimeError(f"the builds of {name} with {compiler} disagree: {checksums}")
    ratios = ", ".join(f"{flag} {taken / plain:.2f}" for flag, taken in zip(OTHER_TOOLS, others))
    return Result(f"--auto, {name}, {compiler}", ours, "s", plain, f"plain ({ratios})", 1.4)


def run(context: Context) -> Iterator[Result]:
    for name in PROGRAMS:
        for compiler in COMPILERS:
            yield compare(context, name, compiler)

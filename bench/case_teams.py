"""An empty `omp parallel` of two pinned threads, with team accounting and in a plain build."""

from functools import partial
from pathlib import Path
from statistics import median
from typing import Iterator

from harness import Argument, Context, Result, interleave
from harness import run as execute


def nanoseconds(program: Path) -> float:
    return float(execute([program], {"OMP_PROC_BIND": "true", "OMP_PLACES": "threads"}))


def run(context: Context) -> Iterator[Result]:
    library = context.compile(
        "teams", "-DTEAM_ONLY", "-fopenmp", "-fPIC", "-shared", compiler="gcc"
    )
    builds: dict[str, list[Argument]] = {
        "libomp": ["-fopenmp"],
        "libgomp": ["-DTEAM_ELSEWHERE", library],
    }
    for runtime, flags in builds.items():
        ours = context.compile("teams", *flags, context.flag)
        programs = [ours, context.compile("teams", *flags)]
        samples = interleave(21, *(partial(nanoseconds, program) for program in programs))
        measured, plain = (median(taken) for taken in samples)
        yield Result(f"Empty omp parallel on {runtime}", measured, "ns", plain, "plain build", 1.5)

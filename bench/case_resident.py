"""The offload stencil's estimated time with resident data, against the version that has it."""

import tempfile
from pathlib import Path
from typing import Iterator

from harness import Context, Result
from harness import run as execute

ROUNDS = 7
# Points per side, steps and the target. A step reads one grid of doubles and writes another.
SIZES = [(3000, 20, 1.15), (200, 2000, None)]


def measure(context: Context, program: Path, side: int, steps: int) -> tuple[float, float]:
    """The estimate and the real time, from one run."""
    output = tempfile.mkdtemp(dir=context.scratch)
    settings = {"PRAGMETER_OUTPUT": output, "OMP_TARGET_OFFLOAD": "MANDATORY"}
    execute([program, str(side), str(steps)], settings)
    regions = {region["name"]: region for region in context.report(output)["regions"]}
    return regions["copying"]["device"]["resident_seconds"], regions["resident"]["seconds"]


def run(context: Context) -> Iterator[Result]:
    program = context.scratch / "stencil"
    offload = ["-fopenmp", "-fopenmp-targets=x86_64-pc-linux-gnu"]
    source = context.root / "examples" / "stencil" / "stencil.c"
    execute(["clang-22", context.flag, "-O2", *offload, source, "-o", program])
    for side, steps, target in SIZES:
        runs = [measure(context, program, side, steps) for _ in range(ROUNDS)]
        estimate, real = sorted(runs, key=lambda pair: pair[0] / pair[1])[ROUNDS // 2]
        case = f"Resident estimate, {2 * side * side * 8 / 1e6:g} MB of arrays"
        yield Result(
            case, estimate * 1e3, "ms", real * 1e3, "really resident", target, either_way=True
        )

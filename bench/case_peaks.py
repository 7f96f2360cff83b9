"""`pragmeter peaks` against likwid-bench, and the verdicts that its ceilings give the examples."""

import re
from typing import Iterator

from harness import Context, Result, seconds
from harness import run as execute

FAULTS = {
    "branches.cpp": "branches",
    "dependency.c": "dependency",
    "divider.c": "divider",
    "memory.c": "memory",
    "promotion.c": "arithmetic",
    "stride.f90": "stride",
}
COMPILERS = {".c": "clang-22", ".cpp": "clang++-22", ".f90": "gfortran"}


def likwid(kernels: list[str], kilobytes: int, threads: int, unit: str) -> float:
    """The best of them, in giga-units a second."""
    iterations = str(max(2, 10_000_000 // kilobytes // (8 if unit == "MFlops" else 1)))
    rates: list[float] = []
    for kernel in kernels:
        group = f"N:{kilobytes * threads}kB:{threads}"
        text = execute(["likwid-bench", "-t", kernel, "-W", group, "-i", iterations])
        rates += map(float, re.findall(rf"{unit}/s:\s+(\S+)", text))
    return max(rates) / 1000


def count_right_verdicts(context: Context, peaks: str) -> int:
    right = 0
    for name, expected in FAULTS.items():
        program, output = context.scratch / "fault", context.scratch / f"{name}.out"
        source = context.root / "examples" / "faults" / name
        compiler = [COMPILERS[source.suffix], "-O2", "-g", "-march=native"]
        execute([context.tool("pragmeter-cc"), "--work", *compiler, source, "-o", program])
        execute([program], {"PRAGMETER_OUTPUT": str(output), "PRAGMETER_PEAKS": peaks})
        hottest = context.report("--explain", output)["hotspots"][0]
        right += hottest["explanation"]["limit"] == expected
    return right


def run(context: Context) -> Iterator[Result]:
    path = context.scratch / "here.peaks"
    taken = seconds([context.tool("pragmeter"), "peaks", "-o", path])
    yield Result("pragmeter peaks", taken, "s", target=20)
    peaks = {key: values for key, *values in map(str.split, path.read_text().splitlines())}

    width = "avx512" if peaks["vector_bits"] == ["512"] else "avx"
    streams = [f"load_{width}", f"copy_{width}", f"stream_{width}_fma"]
    for key, kernels, kilobytes, unit in [
        ("fp64", [f"peakflops_{width}_fma"], 16, "MFlops"),
        ("fp32", [f"peakflops_sp_{width}_fma"], 16, "MFlops"),
        ("L1", streams, 16, "MByte"),
        ("L2", streams, 200, "MByte"),
        ("L3", streams, 4000, "MByte"),
        ("memory", streams, 500_000, "MByte"),
    ]:
        for ours, threads in zip(peaks[key], [1, int(peaks["cores"][0])]):
            case = f"Peak {key}, {threads} core{'s' * (threads > 1)}"
            theirs = likwid(kernels, kilobytes, threads, unit)
            shown = "GB/s" if unit == "MByte" else "GFLOP/s"
            yield Result(case, float(ours), shown, theirs, "likwid-bench", 0.9, at_least=True)

    right = count_right_verdicts(context, str(path))
    case = "Right verdicts on examples/faults"
    yield Result(case, right, "programs", target=len(FAULTS), at_least=True)

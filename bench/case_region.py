"""An empty region, time only, beside two bare reads of the cycle counter and beside XRay."""

from typing import Iterator, Mapping, Optional, Sequence

from harness import FORTRAN_COMPILERS, Argument, Context, Result
from harness import run as execute

FLOOR = "two cycle counter reads"


def best(
    case: str, command: Sequence[Argument], settings: Mapping[str, str], target: Optional[float]
) -> Result:
    pairs = [execute(command, settings).split() for _ in range(3)]
    measured, floor = (min(map(float, column)) for column in zip(*pairs))
    return Result(case, measured, "ns", floor, FLOOR, target)


def run(context: Context) -> Iterator[Result]:
    program = context.compile("region", context.flag, "-pthread")
    for case, shape, threads in [
        ("Empty region", "single", "1"),
        ("Empty region, 2 threads", "single", "2"),
        ("Empty region, 8 siblings taking turns", "siblings", "1"),
        ("Empty region, nested 8 deep", "nested", "1"),
    ]:
        yield best(case, [program, shape, threads], {}, 1.15)
    saving = {"PRAGMETER_OUTPUT": str(context.scratch), "PRAGMETER_FLUSH": "0.1"}
    yield best("Empty region, saved every 0.1 s", [program, "single", "1"], saving, 1.15)
    tracing = {**saving, "PRAGMETER_FLUSH": "0", "PRAGMETER_TRACE": "1"}
    tracing["PRAGMETER_TRACE_EVENTS"] = "4000000"  # So that none is dropped.
    yield best("Empty region, traced", [program, "single", "1"], tracing, 1.5)
    yield best("Empty region with flops() and bytes()", [program, "work", "1"], {}, 1.3)
    yield best("Empty region, PRAGMETER=off", [program, "single", "1"], {"PRAGMETER": "off"}, 0.05)

    launcher = context.tool("pragmeter-cc")
    source = context.root / "bench" / "programs" / "region"
    execute([launcher, "gcc", "-O2", source.with_suffix(".c"), "-pthread", "-o", program])
    yield best("Empty region, gcc", [program, "single", "1"], {}, 1.15)
    for compiler in FORTRAN_COMPILERS:
        part = context.scratch / "region.o"
        execute([launcher, compiler, "-O2", "-c", source.with_suffix(".f90"), "-o", part])
        program = context.compile("region", context.flag, "-pthread", "-DFORTRAN", part)
        yield best(f"Empty region, {compiler}", [program, "single", "1"], {}, 1.15)

    xray = context.compile("xray", "-fxray-instrument")
    options = f"patch_premain=true xray_mode=xray-basic xray_logfile_base={context.scratch}/xray-"
    yield best("For comparison: XRay, basic mode", [xray], {"XRAY_OPTIONS": options}, None)

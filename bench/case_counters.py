"""An empty region with two software events, beside two PAPI_read and PAPI's high-level API."""

import sys
from typing import Iterator

from harness import Context, Result
from harness import run as execute

EVENTS = "perf::TASK-CLOCK,perf::PAGE-FAULTS"


def run(context: Context) -> Iterator[Result]:
    try:
        ours = context.compile("counters", context.flag, "-lpapi")
        high_level = context.compile("counters", "-DHIGH_LEVEL", "-lpapi")
    except RuntimeError as error:
        print(f"counters: left out, because {error}", file=sys.stderr)
        return
    known_cpu = {}
    if execute([ours], {"PRAGMETER_EVENTS": EVENTS}).split() == ["unavailable"]:
        double = context.build / "test" / "known-cpu.so"
        known_cpu = {"LD_PRELOAD": str(double), "LIBPFM_ENCODE_INACTIVE": "1"}
        print(f"counters: PAPI does not know this CPU, so {double} is preloaded", file=sys.stderr)
    papi_settings = {"PAPI_EVENTS": EVENTS, "PAPI_OUTPUT_DIRECTORY": str(context.scratch)}
    for case, program, settings, target in [
        ("Empty region with 2 counters", ours, {"PRAGMETER_EVENTS": EVENTS}, 1.05),
        ("For comparison: PAPI's high-level API", high_level, papi_settings, None),
    ]:
        pairs = [execute([program], {**settings, **known_cpu}).split() for _ in range(3)]
        if pairs[0] == ["unavailable"]:
            print(f"counters: PAPI cannot count {EVENTS}; see pragmeter doctor", file=sys.stderr)
            return
        measured, floor = (min(map(float, column)) for column in zip(*pairs))
        yield Result(case, measured, "ns", floor, "two PAPI_read", target)

"""An empty region that is named at run time, beside two bare reads of the cycle counter."""

from typing import Iterator

from case_region import best
from harness import Context, Result


def run(context: Context) -> Iterator[Result]:
    program = context.compile("named", context.flag)
    for case, shape in [
        ("Named region", "literal"),
        ("Named region, 8 names of 40 bytes taking turns", "long"),
        ("Named region, one buffer with 8 names", "buffer"),
        ("Named region, one buffer with 8 names of 40 bytes", "long-buffer"),
        ("Named region, 5,000 names taking turns", "many"),
    ]:
        yield best(case, [program, shape], {}, None if shape == "many" else 2.0)
    yield best("Named region, PRAGMETER=off", [program, "literal"], {"PRAGMETER": "off"}, None)

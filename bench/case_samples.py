"""What sampling costs whole programs, from their start to their exit."""

from functools import partial
from typing import Iterator

from harness import Context, Result, interleave, seconds

SHAPES = {"compute": 1.01, "memory": 1.01, "faults": None, "switches": None}


def run(context: Context) -> Iterator[Result]:
    measured = context.compile("whole", context.flag, "-g", "-pthread")
    plain = context.compile("whole", "-g", "-pthread")
    for shape, target in SHAPES.items():
        runs = (partial(seconds, [program, shape]) for program in (measured, plain))
        ours, bare = (min(each) for each in interleave(9 if target else 5, *runs))
        yield Result(f"Sampled program, {shape}", ours, "s", bare, "plain build", target)

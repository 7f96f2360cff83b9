"""What call paths and calls add to a running program's resident memory."""

from typing import Iterator

from harness import Context, Result
from harness import run as execute


def run(context: Context) -> Iterator[Result]:
    program = context.compile("memory", context.flag)
    # A keeper that samples maps the tree too, and then half of it would count as its own.
    settings = {"PRAGMETER_REPORT": "off", "PRAGMETER_HOTSPOTS": "off"}
    per_path, growth = map(float, execute([program], settings).split())
    yield Result("Memory for each call path and thread", per_path, "bytes", target=256)
    yield Result("Memory for 10 million more calls", growth, "bytes", target=0)

"""How often the time gate of `pragmeter diff` is wrong, on real runs."""

import subprocess
import tempfile
from pathlib import Path
from typing import Iterator

from harness import Context, Result
from harness import run as execute

COMPARISONS = 100
RUNS = 5
# With no allowance, so that the statistics alone keep false alarms away.
GATE = "seconds>+0%"


def fails(context: Context, program: Path, percent: int) -> bool:
    """As in CI, all the old runs come before the new ones."""
    with tempfile.TemporaryDirectory(dir=context.scratch) as scratch:
        for side, work in (("old", 100), ("new", percent)):
            for _ in range(RUNS):
                settings = {"PRAGMETER_OUTPUT": f"{scratch}/{side}", "PRAGMETER_REPORT": "off"}
                execute([program, str(work)], settings)
        command = [str(context.tool("pragmeter")), "diff", "old", "new", "--fail-if", GATE]
        done = subprocess.run(command, cwd=scratch, capture_output=True, text=True)
    if done.returncode not in (0, 1) or done.stdout.count(f", {RUNS} runs") != 2:
        raise RuntimeError(f"pragmeter diff failed:\n{done.stdout}{done.stderr}")
    return done.returncode == 1


def run(context: Context) -> Iterator[Result]:
    program = context.compile("gate", context.flag)
    unit = f"of {COMPARISONS}"
    alarms = sum(fails(context, program, 100) for _ in range(COMPARISONS))
    yield Result("Time gate, false alarms", alarms, unit, target=5)
    caught = sum(fails(context, program, 120) for _ in range(COMPARISONS))
    yield Result("Time gate, 20% slowdowns caught", caught, unit, target=90, at_least=True)

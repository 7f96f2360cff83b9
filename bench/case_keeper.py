"""What the keeper costs: a serial program's speed, and its own memory and CPU time."""

import contextlib
import os
import subprocess
import time
from pathlib import Path
from typing import Iterator

from harness import Context, Result, interleave
from harness import run as execute


def serial_code(context: Context) -> Result:
    source = context.root / "bench" / "programs" / "serial.cpp"
    measured, plain = context.scratch / "measured", context.scratch / "plain"
    build = ["clang++-22", "-O2", "-isystem", str(context.build / "include"), str(source)]
    execute([*build, context.flag, "-o", measured])
    execute([*build, "-o", plain])
    under_run = [str(context.tool("pragmeter")), "run", "-o", str(context.scratch), "--"]
    times = interleave(
        9, lambda: float(execute([*under_run, measured])), lambda: float(execute([plain]))
    )
    case = "Serial malloc and shared_ptr, pragmeter run"
    return Result(case, min(times[0]), "ns", min(times[1]), "plain build", 1.01)


def keeper_of(run: str) -> Path:
    for command in Path("/proc").glob("[0-9]*/cmdline"):
        with contextlib.suppress(OSError):
            if command.read_bytes().endswith(f"\0{run}\0".encode()):
                return command.parent
    raise RuntimeError(f"run {run} has no keeper")


def cpu_seconds(process: Path) -> float:
    tasks = process.glob("task/*/schedstat")
    return sum(int(task.read_text().split()[0]) for task in tasks) / 1e9


def own_megabytes(process: Path) -> float:
    """At its peak, less its code and the program's counts, which other processes share."""
    fields = dict(line.split(":") for line in (process / "status").read_text().splitlines())
    shared = sum(int(fields[name].split()[0]) for name in ("RssFile", "RssShmem"))
    return (int(fields["VmHWM"].split()[0]) - shared) / 1000


def run(context: Context) -> Iterator[Result]:
    yield serial_code(context)
    name, seconds = f"bench-{os.getpid()}", 5
    settings = {"PRAGMETER_RUN_ID": name, "PRAGMETER_OUTPUT": str(context.scratch)}
    program = context.compile("waiting", context.flag)
    pipe = subprocess.PIPE
    with subprocess.Popen([program], env=settings, stdin=pipe, stderr=pipe) as waiting:
        time.sleep(2)  # The first three saves.
        keeper = keeper_of(name)
        before = cpu_seconds(keeper)
        time.sleep(seconds)
        share, memory = (cpu_seconds(keeper) - before) / seconds, own_megabytes(keeper)
        waiting.communicate()
    yield Result("Keeper's own memory, 1,023 call paths", memory, "MB", target=4)
    yield Result("Keeper's CPU time while it waits", 100 * share, "% of a core", target=0.1)

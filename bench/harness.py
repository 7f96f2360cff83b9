"""What the benchmark cases share: building, interleaved timing and results."""

import json
import os
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, Mapping, Optional, Sequence, Union

Argument = Union[str, Path]
Settings = Optional[Mapping[str, str]]

FORTRAN_COMPILERS = ["gfortran", "flang-22"]


@dataclass(frozen=True)
class Context:
    root: Path
    build: Path
    scratch: Path

    @property
    def flag(self) -> str:
        return f"--config={self.build / 'pragmeter.cfg'}"

    def tool(self, name: str) -> Path:
        return self.build / "bin" / name

    def compile(self, name: str, *flags: Argument, compiler: str = "clang-22",
                options: Sequence[Argument] = ()) -> Path:
        """Builds programs/NAME.c into a new file; with options, through pragmeter-cc."""
        output = Path(tempfile.mkdtemp(dir=self.scratch)) / name
        source = self.root / "bench" / "programs" / f"{name}.c"
        command: Sequence[Argument]
        command = [self.tool("pragmeter-cc"), *options, compiler] if options else [compiler]
        run([*command, "-O2", "-isystem", self.build / "include", source, *flags, "-o", output])
        return output

    def report(self, *arguments: Argument) -> Any:
        return json.loads(run([self.tool("pragmeter"), "report", "--format=json", *arguments]))


@dataclass(frozen=True)
class Result:
    """A figure beside its baseline, or alone, in which case the target is in its own unit."""

    case: str
    measured: float
    unit: str
    baseline: Optional[float] = None
    baseline_name: str = ""
    target: Optional[float] = None
    # For an estimate, which may lie as far below its baseline as above.
    either_way: bool = False
    at_least: bool = False

    @property
    def value(self) -> float:
        return self.measured if self.baseline is None else self.measured / self.baseline

    def meets(self, target: float) -> bool:
        if self.at_least:
            return self.value >= target
        return abs(self.value - 1) <= target - 1 if self.either_way else self.value <= target


def run(command: Sequence[Argument], settings: Settings = None) -> str:
    """Returns the command's stdout. The caller's own Pragmeter settings do not reach it."""
    inherited = {k: v for k, v in os.environ.items() if not k.startswith(("PRAGMETER", "CSCSPERF"))}
    done = subprocess.run(
        command, env={**inherited, **(settings or {})}, capture_output=True, text=True
    )
    if done.returncode:
        raise RuntimeError(f"{' '.join(map(str, command))} failed:\n{done.stderr}")
    return done.stdout


def timed(command: Sequence[Argument], settings: Settings = None) -> tuple[float, str]:
    """Returns the command's seconds and its stdout."""
    start = time.perf_counter()
    output = run(command, settings)
    return time.perf_counter() - start, output


def seconds(command: Sequence[Argument], settings: Settings = None) -> float:
    return timed(command, settings)[0]


def peak_megabytes(command: Sequence[Argument]) -> float:
    """Linux counts no less than this script's own size."""
    with subprocess.Popen(command) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise RuntimeError(f"{' '.join(map(str, command))} failed")
    return float(usage.ru_maxrss) * 1024 / 1e6


def interleave(rounds: int, *measurements: Callable[[], float]) -> list[list[float]]:
    """Takes turns, so that drift in the machine's speed falls on all alike."""
    samples: list[list[float]] = [[] for _ in measurements]
    for _ in range(rounds):
        for measure, taken in zip(measurements, samples):
            taken.append(measure())
    return samples

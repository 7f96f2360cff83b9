"""Whether kernels with one known limit get it, and whether the advice names a change that works.

Each folder in verdicts/ is a set, and each file in it a kernel: see verdicts/README.md.
"""

import json
import math
import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from shutil import rmtree
from typing import Iterator, Sequence

from harness import Argument, Context, Result
from harness import run as execute

SOURCES = Path(__file__).resolve().parent / "verdicts"
COMPILERS = {
    "gcc": {".c": "gcc", ".cpp": "g++", ".F90": "gfortran"},
    "clang": {".c": "clang-22", ".cpp": "clang++-22", ".F90": "flang-22"},
}
STEPS = ["build", "time", "profile", "judge"]
# The ways of building with Pragmeter, and the options of pragmeter-cc for each.
MEASURED: dict[str, list[str]] = {"bare": [], "work": ["--work"]}
# What in our build shapes a program. The runtime is a shared library, so it needs no new link.
COMPILING_PARTS = [
    "bin/pragmeter-cc",
    "include/pragmeter/*.h",
    "lib/pragmeter/*-22.so",
    "libexec/pragmeter/rewrite-*",
    "share/pragmeter/gcc-plugin/**/*.*",
]
PROFILED_SECONDS, TIMED_SECONDS = 0.4, 0.1
LEAST_GAIN = 1.1
CORES = len(os.sched_getaffinity(0))
TEAM = {"OMP_NUM_THREADS": str(min(CORES, 4)), "OMP_PROC_BIND": "true"}


def data_sizes() -> dict[str, int]:
    """Bytes that lie well within each level, and well beyond the one before it."""
    # Not sysconf, which adds up all the L3 caches of an AMD processor.
    caches = {
        int((index / "level").read_text()): 1024 * int((index / "size").read_text().strip("K\n"))
        for index in Path("/sys/devices/system/cpu/cpu0/cache").glob("index*")
        if (index / "type").read_text().strip() != "Instruction"
    }
    if not {1, 2, 3} <= caches.keys():
        raise RuntimeError("the kernels need three levels of cache, and Linux lists fewer here")
    return {
        "L1": caches[1] // 2,
        "L2": caches[2] // 2,
        "L3": math.isqrt(caches[2] * caches[3]),
        "memory": max(6 * caches[3], 128 << 20),
    }


@dataclass(frozen=True)
class Kernel:
    source: Path
    limit: str
    size: int
    flags: list[str]
    twin_flags: list[str]
    advice: re.Pattern[str]


def read_kernel(source: Path, sizes: dict[str, int]) -> Kernel:
    keys = dict(re.findall(r"^(?://|!) ([a-z ]+): (.+)$", source.read_text(), re.MULTILINE))
    if missing := {"limit", "data", "flags", "advice"} - keys.keys():
        raise RuntimeError(f"{source} does not declare its {', '.join(sorted(missing))}")
    if keys["data"] not in sizes:
        raise RuntimeError(f"{source}: data must be one of {', '.join(sizes)}")
    flags, twin_flags = keys["flags"].split(), keys.get("twin flags", keys["flags"]).split()
    advice = re.compile(keys["advice"], re.IGNORECASE)
    return Kernel(source, keys["limit"], sizes[keys["data"]], flags, twin_flags, advice)


def make(output: Path, command: Sequence[Argument], inputs: Sequence[Path]) -> None:
    """Runs the command, unless the same one has made the output since the inputs changed."""
    record, text = output.with_suffix(".command"), " ".join(map(str, command))
    if output.exists() and record.exists() and record.read_text() == text:
        if all(path.stat().st_mtime < output.stat().st_mtime for path in inputs):
            return
    output.parent.mkdir(parents=True, exist_ok=True)
    execute(["timeout", "300", *command, "-o", output])
    record.write_text(text)


@dataclass(frozen=True)
class Program:
    """A kernel as one compiler builds it in one way: plain, twin, or one of MEASURED."""

    kernel: Kernel
    compiler: str
    way: str
    home: Path

    @property
    def name(self) -> str:
        source = self.kernel.source
        return f"{source.parent.name}/{source.stem}/{self.compiler}-{self.way}"

    @property
    def folder(self) -> Path:
        return self.home / self.name

    def built(self, way: str) -> "Program":
        return Program(self.kernel, self.compiler, way, self.home)

    def build(self, context: Context, driver: Path) -> None:
        source = self.kernel.source
        flags = [*self.kernel.twin_flags, "-DTWIN"] if self.way == "twin" else self.kernel.flags
        compiler: list[Argument] = [COMPILERS[self.compiler][source.suffix], "-g", *flags]
        modules: list[Argument] = ["-J", self.folder] if source.suffix == ".F90" else []
        inputs = [source, SOURCES / "driver.h"]
        if self.way in MEASURED:
            compiler = [context.tool("pragmeter-cc"), *MEASURED[self.way], *compiler]
            inputs += [path for part in COMPILING_PARTS for path in context.build.glob(part)]
        command: list[Argument] = [*compiler, *modules, source, driver, "-lm"]
        make(self.folder / "program", command, [*inputs, driver])

    def start(self, seconds: float, *launcher: Argument) -> str:
        program: list[Argument] = [self.folder / "program", str(self.kernel.size), str(seconds)]
        team = TEAM if "-fopenmp" in self.kernel.flags else {}
        return execute(["timeout", "120", *launcher, *program], team)

    def time(self) -> None:
        (self.folder / "timing").write_text(self.start(TIMED_SECONDS))

    def profile(self, context: Context) -> None:
        output = self.folder / "profile"
        rmtree(output, ignore_errors=True)
        launcher: list[Argument] = [context.tool("pragmeter"), "run", "-o", output, "--"]
        self.start(PROFILED_SECONDS, *launcher)

    def explain(self, context: Context) -> tuple[str, str]:
        """The limit and the advice of the kernel's hottest site."""
        options: list[Argument] = ["--format=json", "--explain", self.folder / "profile"]
        text = execute(["timeout", "120", context.tool("pragmeter"), "report", *options])
        (self.folder / "report.json").write_text(text)
        for site in json.loads(text).get("hotspots", []):
            if Path(site.get("file") or "").name == self.kernel.source.name:
                explanation = site.get("explanation") or {}
                advice = explanation.get("advice") or ""
                words = advice if isinstance(advice, str) else " ".join(advice)
                return explanation.get("limit", "unknown"), words
        return "unknown", ""

    def gain(self) -> float:
        """How many times faster the twin is."""
        (plain, result), (twin, twin_result) = (
            map(float, (self.built(way).folder / "timing").read_text().split())
            for way in ("plain", "twin")
        )
        if not math.isclose(result, twin_result, rel_tol=1e-3):
            raise RuntimeError(f"{self.name} computes {result}, and its twin {twin_result}")
        return plain / twin


def judge(context: Context, case: str, programs: list[Program]) -> Iterator[Result]:
    right = wrong = helped = 0
    for program in programs:
        kernel, gain = program.kernel, program.gain()
        limit, advice = program.explain(context)
        misses = []
        if limit != kernel.limit:
            misses.append(f"{limit} in place of {kernel.limit}")
        if not (named := bool(kernel.advice.search(advice))):
            misses.append(f"the advice {advice!r} lacks the twin's change")
        if gain < LEAST_GAIN:
            misses.append(f"the twin is only {gain:.2f} times as fast")
        if misses:
            print(f"{program.name}: {'; '.join(misses)}", file=sys.stderr)
        right += limit == kernel.limit
        wrong += limit not in (kernel.limit, "unknown")
        helped += named and gain >= LEAST_GAIN

    case, percent = f"Verdicts, {case}, {len(programs)} kernels", 100 / len(programs)
    yield Result(f"{case}: right", right * percent, "%", target=90, at_least=True)
    yield Result(f"{case}: wrong", wrong * percent, "%", target=3)
    yield Result(f"{case}: advised twin is faster", helped * percent, "%", target=90, at_least=True)


def choose(home: Path, only: str) -> list[Program]:
    sizes = data_sizes()
    sources = [path for path in sorted(SOURCES.glob("*/*")) if path.suffix in COMPILERS["gcc"]]
    kernels = [read_kernel(source, sizes) for source in sources]
    every = (Program(k, c, way, home) for c in COMPILERS for way in MEASURED for k in kernels)
    if chosen := [program for program in every if re.search(only, program.name)]:
        return chosen
    raise RuntimeError(f"VERDICTS_ONLY={only} matches no name such as first/heat/gcc-work")


def run(context: Context) -> Iterator[Result]:
    home = Path(os.environ.get("VERDICTS_DIR") or context.build / "bench" / "verdicts").resolve()
    steps = (os.environ.get("VERDICTS_STEPS") or ",".join(STEPS)).split(",")
    if unknown := set(steps) - set(STEPS):
        raise RuntimeError(f"VERDICTS_STEPS has {', '.join(unknown)}; choose from {STEPS}")
    measured = choose(home, os.environ.get("VERDICTS_ONLY", ""))
    by_name = {p.name: p for each in measured for p in map(each.built, ("plain", "twin"))}
    plain = list(by_name.values())

    if "build" in steps:
        driver, source = home / "driver.o", SOURCES / "driver.c"
        headers = [SOURCES / "driver.h", SOURCES.parent / "programs" / "timing.h"]
        make(driver, ["gcc", "-O2", "-g", "-c", source], [source, *headers])
        with ThreadPoolExecutor(CORES) as pool:
            for job in [pool.submit(each.build, context, driver) for each in plain + measured]:
                job.result()
    if "time" in steps:
        for program in plain:
            program.time()
    if "profile" in steps:
        for program in measured:
            program.profile(context)
    if "judge" in steps:
        groups: dict[str, list[Program]] = {}
        for program in measured:
            words = [program.kernel.source.parent.name, program.compiler, *MEASURED[program.way]]
            groups.setdefault(", ".join(words), []).append(program)
        for case, programs in sorted(groups.items()):
            yield from judge(context, case, programs)

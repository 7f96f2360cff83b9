"""How long a program of 10,000 call paths waits for its summary, and `report --summary` takes."""

from typing import Iterator

from harness import Argument, Context, Result, seconds
from harness import run as execute

CALLERS = LEAVES = 100


def source() -> str:
    """Each leaf has a loop of its own to analyse, and each caller calls all."""
    apart = "__attribute__((noinline)) void"
    lines = ["double x[4096], y[4096];"]
    for leaf in range(LEAVES):
        loop = f"for (int i = 0; i < 4096; i++) y[i] = y[i] / {leaf + 3} + x[i];"
        # With equal shares, none would get the samples for a verdict.
        repeat = f"for (int r = 0; r < {20 + 800 // (leaf + 1)}; r++)"
        lines.append(f"{apart} leaf{leaf}(void) {{ {repeat} {loop} }}")
    calls = " ".join(f"leaf{leaf}();" for leaf in range(LEAVES))
    lines += [f"{apart} caller{n}(void) {{ {calls} x[0]++; }}" for n in range(CALLERS)]
    calls = " ".join(f"caller{n}();" for n in range(CALLERS))
    return "\n".join([*lines, f"int main(void) {{ {calls} }}\n"])


def run(context: Context) -> Iterator[Result]:
    file, program, output = (context.scratch / name for name in ("paths.c", "paths", "profile"))
    file.write_text(source())
    compiler: list[Argument] = [context.tool("pragmeter-cc"), "--auto=functions", "clang-22"]
    execute([*compiler, "-O2", "-g", file, "-o", program])
    whole = seconds([program], {"PRAGMETER_OUTPUT": str(output)})
    figures = context.report("--explain", output)
    if figures["hotspots"][0]["explanation"]["limit"] == "unknown":
        raise RuntimeError("the loops were not analysed; is sampling allowed here?")
    case = f"Summary of {len(figures['regions']):,} call paths"
    yield Result(f"{case}, at exit", 1000 * (whole - figures["seconds"]), "ms", target=1000)
    times = [seconds([context.tool("pragmeter"), "report", "--summary", output]) for _ in range(5)]
    yield Result(f"{case}, from its profile", 1000 * min(times), "ms", target=1000)

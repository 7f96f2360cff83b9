"""What --auto costs, and how near the estimates of sampled regions come."""

from statistics import geometric_mean, median
from typing import Iterator

from case_work import BRANCHY, compare_copies
from harness import Context, Result
from harness import run as execute

AUTO = "-fplugin-arg-pragmeter-auto="


def figures(text: str) -> list[tuple[float, float]]:
    return [(float(ours), float(bare)) for _, ours, bare in map(str.split, text.splitlines())]


def run(context: Context) -> Iterator[Result]:
    program = context.compile("auto", context.flag, AUTO + "functions")
    cases = zip(*(figures(execute([program])) for _ in range(5)))
    (empty, floor), (call, _), (tiny, bare) = (min(runs) for runs in cases)
    yield Result("Sampled region", empty - call, "ns", floor, "two cycle counter reads", 0.1)
    yield Result("--auto, tiny functions", tiny, "ns", bare, "plain", 2)
    for steps in ["40", "120", "400"]:
        runs = [figures(execute([program, steps]))[0] for _ in range(5)]
        ours, timed = (median(column) for column in zip(*runs))
        case = f"Estimated call of {steps} steps"
        yield Result(case, ours, "ns", timed, "all timed", 1.1, either_way=True)

    # Unless a rule names it, recursion that might become a loop gets no region.
    rules = context.scratch / "rules"
    rules.write_text("include name *\ninclude name counted_sum\n")
    times = compare_copies(context, "--auto=functions,loops", f"--filter={rules}")
    loops = [pair for name, pair in times.items() if name not in BRANCHY]
    ours, bare = (geometric_mean(column) for column in zip(*loops))
    yield Result(f"--auto, mean of {len(loops)} loop kernels", ours, "ns", bare, "plain", 1.05)
    ours, bare = times["calls"]
    yield Result("--auto, recursion of 1.5 ns a call", ours, "ns", bare, "plain", 2.5)

"""Runs the benchmark cases (case_NAME.py) and prints their results as a Markdown table."""

import argparse
import importlib
import sys
import tempfile
import traceback
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from harness import Context, Result


def figure(value: float, unit: str) -> str:
    return f"{value:,.0f} {unit}" if value >= 100 else f"{value:.3g} {unit}"


def row(result: Result) -> str:
    baseline = ratio = target = ""
    if result.baseline is not None:
        baseline = f"{figure(result.baseline, result.unit)}, {result.baseline_name}"
        ratio = f"{result.value:.2f}"
    if result.target is not None:
        unit = f" {result.unit}" if result.baseline is None else ""
        least = f"{2 - result.target:g} to " if result.either_way else "at least " * result.at_least
        outcome = "met" if result.meets(result.target) else "MISSED"
        target = f"{least}{result.target:g}{unit}, {outcome}"
    cells = [result.case, figure(result.measured, result.unit), baseline, ratio, target]
    return f"| {' | '.join(cells)} |"


def run_case(name: str, root: Path, build: Path) -> None:
    with tempfile.TemporaryDirectory(prefix="pragmeter-bench-") as scratch:
        context = Context(root, build, Path(scratch))
        for result in importlib.import_module(f"case_{name}").run(context):
            print(row(result), flush=True)


def main() -> None:
    here = Path(__file__).resolve().parent
    known = sorted(path.stem.removeprefix("case_") for path in here.glob("case_*.py"))
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("names", nargs="*", help=f"any of {', '.join(known)}; all by default")
    arguments = parser.parse_args()
    if unknown := set(arguments.names) - set(known):
        parser.error(f"no benchmark {', '.join(sorted(unknown))}; choose from {', '.join(known)}")

    print("| Case | Measured | Baseline | Ratio | Target |\n|---|---|---|---|---|", flush=True)
    failed = []
    for name in arguments.names or known:
        # A child's peak memory counts its parent's, so no case may inherit another's.
        with ProcessPoolExecutor(1) as process:
            case = process.submit(run_case, name, here.parent, arguments.build.resolve())
        # The cases after it are still worth having.
        if error := case.exception():
            traceback.print_exception(error)
            failed.append(name)
    if failed:
        sys.exit(f"these benchmarks failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()

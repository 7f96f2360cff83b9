"""Merging a large job's profiles, beside merely parsing them."""

import json
import random
import shutil
from pathlib import Path
from typing import Iterator

from harness import Argument, Context, Result, interleave, peak_megabytes, seconds


def compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"))


def profile_body(regions: int, seed: int) -> str:
    """All but the first line: one thread's tree, with figures of realistic length."""
    numbers = random.Random(seed)
    sites = [
        {
            "id": f"{(index + 1) * 0x9E3779B97F4A7C15 % 2**64:016x}",
            "name": f"region {index}",
            "kind": "loop",
            "file": f"src/solver{index // 10}.c",
            "line": 10 * index + 1,
            "function": f"step{index // 3}",
        }
        for index in range(regions)
    ]
    paths = [[index // 4 - 1, index] for index in range(regions)]
    rows = []
    for index in range(regions):
        total = numbers.randrange(10**8, 10**9)
        rows.append([index, 100, 0, 0, 64000, total, total // 2, total // 200, total // 50, 0])
    threads = [{"number": 0, "pooled": 0, "rows": rows}]
    body = {"notes": [], "events": [], "sites": sites, "paths": paths, "threads": threads}
    return compact(body).removeprefix("{") + "\n"


def first_line(rank: int, ranks: int) -> str:
    process = {
        "run": "4711.0",
        "program": "solver",
        "host": f"node{rank // 128:05}",
        "pid": 1000 + rank % 128,
        "rank": rank,
        "size": ranks,
        "forked": False,
        "complete": True,
        "started_unix_us": 1700000000 * 10**6 + rank * 7919 % 10**6,
        "ns": 60 * 10**9,
        "region_cost_ns": 25.0,
    }
    return f'{{"format":1,"process":{compact(process)},\n'


def write_job(directory: Path, ranks: int, regions: int) -> Path:
    directory.mkdir()
    bodies = [profile_body(regions, seed) for seed in range(16)]
    for rank in range(ranks):
        name = f"4711.0-{rank}-node{rank // 128:05}-{1000 + rank % 128}.pragmeter.json"
        (directory / name).write_text(first_line(rank, ranks) + bodies[rank % len(bodies)])
    return directory


def run(context: Context) -> Iterator[Result]:
    def report(job: Path) -> list[Argument]:
        return [context.tool("pragmeter"), "report", "--format=json", job]

    def memory(case: str, job: Path, ranks: int) -> Result:
        """Also checks that every rank was merged."""
        output = context.scratch / "report.json"
        peak = peak_megabytes([*report(job), "-o", output])
        merged = json.loads(output.read_text())
        if not merged["complete"] or merged["regions"][0]["calls"] != 100 * ranks:
            raise RuntimeError(f"the merge of {ranks} ranks is wrong: {merged['notes']}")
        return Result(f"{case}, memory", peak, "MB", target=200)

    job = write_job(context.scratch / "wide", 10_000, 200)
    parse_only = context.build / "bench" / "parse-only"
    merging, parsing = interleave(
        5, lambda: seconds(report(job)), lambda: seconds([parse_only, job])
    )
    case = "Merge 10,000 ranks of 200 regions"
    yield Result(case, min(merging), "s", min(parsing), "parsing alone", 3)
    yield memory(case, job, 10_000)
    shutil.rmtree(job)

    # Fewer regions, since 200 would take 4 GB of disk.
    small = write_job(context.scratch / "small", 10_000, 20)
    large = write_job(context.scratch / "large", 100_000, 20)
    many, few = interleave(3, lambda: seconds(report(large)), lambda: seconds(report(small)))
    case = "Merge 100,000 ranks of 20 regions"
    yield Result(case, min(many), "s", min(few), "10,000 ranks")
    yield memory(case, large, 100_000)

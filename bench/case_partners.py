"""Merging a large job whose ranks each have 26 partners, as in a 3D stencil."""

import itertools
import json
from pathlib import Path
from typing import Iterator

from case_merge import compact, first_line, profile_body
from harness import Argument, Context, Result, peak_megabytes

GRID = (40, 50, 50)
RANKS = GRID[0] * GRID[1] * GRID[2]
REGIONS = 20


def neighbours(rank: int) -> list[int]:
    nx, ny, nz = GRID
    x, y, z = rank % nx, rank // nx % ny, rank // (nx * ny)
    return sorted(
        (x + dx) % nx + (y + dy) % ny * nx + (z + dz) % nz * nx * ny
        for dx, dy, dz in itertools.product((-1, 0, 1), repeat=3)
        if dx or dy or dz
    )


def write_job(directory: Path) -> Path:
    directory.mkdir()
    body = json.loads("{" + profile_body(REGIONS, 0))
    body["sites"][-1].update(name="MPI_Sendrecv", mpi=True)
    shared = compact(body)[1:-1]
    time = body["threads"][0]["rows"][-1][5]
    sizes = [[14, 2600, 2600 * 16000, time, time // 5000, 2000, time // 2]]
    for rank in range(RANKS):
        messages = {
            "rank": rank,
            "size": RANKS,
            "began_ns": 0,
            "ended_ns": 60 * 10**9,
            "mpi_ns": time,
            "other_threads_mpi_ns": 0,
            "unplaced": 0,
            "partial": False,
            "paths": [[REGIONS - 1, "send", *[2600, 2600 * 8000] * 2, 0, 0, None, sizes]],
            "partners": [n for to in neighbours(rank) for n in (to, 100, 800000, 100, 800000)],
            "untraced": 0,
            "traced": [],
        }
        text = f'{first_line(rank, RANKS)}{shared},"messages":{compact(messages)}}}\n'
        (directory / f"{rank}.pragmeter.json").write_text(text)
    return directory


def run(context: Context) -> Iterator[Result]:
    job = write_job(context.scratch / "job")
    case = f"{RANKS:,} ranks of 26 partners"
    for form in ("json", "html"):
        output = context.scratch / f"report.{form}"
        command: list[Argument] = [context.tool("pragmeter"), "report", f"--format={form}", job]
        peak = peak_megabytes([*command, "-o", output])
        yield Result(f"Merge {case} for {form.upper()}, memory", peak, "MB", target=300)
    with open(context.scratch / "report.json") as lines:
        if sum('"from":' in line for line in lines) != 26 * RANKS:
            raise RuntimeError("the report lacks some partners")
    yield Result(f"The page of {case}", output.stat().st_size / 1e6, "MB", target=10)

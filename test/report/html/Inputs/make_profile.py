"""Makes pages from made-up profiles."""

import json
import subprocess
from pathlib import Path

SAMPLE = Path(__file__).parents[2] / "commands/Inputs/format-1/rank0.pragmeter.json"


def site(name, file="", line=1, function=""):
    return {"name": name, "kind": "block", "file": file, "line": line, "function": function}


def page_of(sites, parents=None, program="solver", notes=(), events=()):
    """Each site is one call path, and is shorter than the one before."""
    profile = json.loads(SAMPLE.read_text())
    profile["process"].update(program=program, rank=None, size=None)
    rows = []
    for index in range(len(sites)):
        time = 10**9 // (index + 1) // (1 if parents else 4)
        rows.append([index, 1, 0, 0, None, time, time, time, time, 0])
        if events:
            rows[-1].append({"counters": [7] * len(events)})
    profile.update(
        notes=list(notes),
        events=list(events),
        sites=[{"id": f"{index + 1:016x}", **each} for index, each in enumerate(sites)],
        paths=[[parents[index] if parents else -1, index] for index in range(len(sites))],
        threads=[{"number": 0, "pooled": 0, "rows": rows}],
    )
    Path("made.pragmeter.json").write_text(json.dumps(profile))
    return report("made.pragmeter.json")


def report(*arguments):
    page = Path("page.html")
    page.write_bytes(subprocess.check_output(["pragmeter", "report", "--format=html", *arguments]))
    return page

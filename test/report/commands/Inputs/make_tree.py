"""make_tree.py DIR [RANKS] <OUTLINE: writes the profiles of a made-up run with automatic regions.

A line of the outline is a call path, indented by two blanks a level:

    NAME | FILE:LINE | SELF_MS [| JSON]

SELF_MS may have a figure for each rank, with commas between them. A NAME that ends in "loop" gets
its place. The JSON's keys are calls, iterations, id, digest, counted, finding, blocked_ms, and
samples: [module, function, count] each. A first line that is JSON holds `builds`, which are
[compiler, flags] each.
"""

import json
import sys
import zlib
from pathlib import Path

directory = Path(sys.argv[1])
ranks = int(sys.argv[2]) if sys.argv[2:] else 1
lines = sys.stdin.read().splitlines()
whole = json.loads(lines.pop(0)) if lines[0].startswith("{") else {}
directory.mkdir(parents=True, exist_ok=True)

for rank in range(ranks):
    sites, paths, rows, findings, places, sampled, stack = [], [], [], [], [], [], []
    for number, line in enumerate(lines):
        name, place, times, *more = (part.strip() for part in line.split("|"))
        more = json.loads(more[0]) if more else {}
        file, first = place.split(":")
        is_loop = name.endswith("loop")
        full = f"{name} at {Path(place).name}" if is_loop else name
        site = {"id": f"{zlib.crc32(more.get('id', full + file).encode()):016x}", "name": full,
                "kind": "loop" if is_loop else "function", "file": file, "line": int(first),
                "function": name.removesuffix(": loop"), "automatic": True}
        if "digest" in more:
            site["digest"] = f"{more['digest']:016x}"
        if site not in sites:
            sites.append(site)
        del stack[(len(line) - len(line.lstrip())) // 2:]
        paths.append([stack[-1] if stack else -1, sites.index(site)])
        stack.append(number)

        own = round(float((times.split(",") * ranks)[rank]) * 1e6)
        extra = {"counted": (more["counted"] + [0] * 13)[:13]} if "counted" in more else {}
        if "finding" in more:
            extra["findings"] = [[len(findings), 1]]
            findings.append({"kind": "not_vectorised", "file": file, "line": int(first),
                             "text": more["finding"], "fix": ""})
        iterations = more.get("iterations", 100) if is_loop else None
        rows.append([number, more.get("calls", 2), 0, 0, iterations, 0, own, 1, 1, 0, extra])
        for outer in stack:
            rows[outer][5] += own
        counts = []
        for module, function, count in more.get("samples", []):
            counts += [len(places), count]
            places.append([module, function, "", "", 0])
        sampled.append([number, 0, round(more.get("blocked_ms", 0) * 1e6), 0, 0, 0, counts])

    profile = {
        "format": 1,
        "process": {"run": "made-up", "program": "app", "host": "node", "pid": 100 + rank,
                    "rank": rank if ranks > 1 else None, "size": ranks if ranks > 1 else None,
                    "forked": False, "complete": True, "started_unix_us": 1, "ns": rows[0][5],
                    "region_cost_ns": 0},
        "notes": [], "events": [], "sites": sites, "paths": paths, "findings": findings,
        "machine": "made-up", "before_lto": False,
        "threads": [{"number": 0, "pooled": 0, "rows": rows}],
        "samples": {"period_ns": 4000000, "program": "app", "places": places, "paths": sampled},
    }
    if "builds" in whole:
        profile["usage"] = {
            "processor": "made-up", "peak_bytes": None, "bytes_read": None, "bytes_written": None,
            "run_ns": 1, "cpu_wait_ns": 0, "busy_threads": [], "allocated_cpus": "", "cores": [],
            "launcher": "", "batch": False,
            "builds": [{"compiler": name, "flags": flags} for name, flags in whole["builds"]]}
    (directory / f"{rank}.pragmeter.json").write_text(json.dumps(profile))

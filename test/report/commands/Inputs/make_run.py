"""make_run.py DIR RUN SIZE START RANK...: writes ranks of a run that began at second START."""

import json
import sys
from pathlib import Path

directory, run, size, start, *ranks = sys.argv[1:]
profile = json.loads((Path(__file__).parent / "format-1/rank0.pragmeter.json").read_text())
Path(directory).mkdir(parents=True, exist_ok=True)
for rank in ranks:
    profile["process"].update(
        run=run, size=int(size), rank=int(rank), started_unix_us=int(start) * 10**6
    )
    Path(directory, f"{run}-{start}-{rank}.pragmeter.json").write_text(json.dumps(profile))

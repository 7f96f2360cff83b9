"""vary.py DIR FACTOR,... [OLD NEW]...: a run of one process for each factor on its times.

The profile is rank 0 of the report tests, with each text OLD replaced by NEW.
"""

import json
import sys
from pathlib import Path

directory, factors, *edits = sys.argv[1:]
text = (Path(__file__).parent / "../../commands/Inputs/format-1/rank0.pragmeter.json").read_text()
for old, new in zip(edits[::2], edits[1::2]):
    assert old in text, old
    text = text.replace(old, new)
Path(directory).mkdir(parents=True, exist_ok=True)
for number, factor in enumerate(factors.split(",")):
    profile = json.loads(text)
    profile["process"].update(run=f"run{number}", size=1)
    profile["process"]["ns"] = round(profile["process"]["ns"] * max(1, float(factor)))
    for thread in profile["threads"]:
        for row in thread["rows"]:
            row[5:10] = [time and round(time * float(factor)) for time in row[5:10]]
    Path(directory, f"{number}.pragmeter.json").write_text(json.dumps(profile))

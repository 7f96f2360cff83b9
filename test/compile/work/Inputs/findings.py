"""findings.py KIND COMMAND...: runs it, and prints its findings of that kind in the order of lines.

Each ends with its share of the FLOPs and bytes of its regions, to the nearest ten per cent.
"""

import json
import os
import pathlib
import subprocess
import sys
import tempfile

kind, *command = sys.argv[1:]
with tempfile.TemporaryDirectory() as directory:
    settings = {"PRAGMETER_OUTPUT": directory, "PRAGMETER_REPORT": "off", "OMP_NUM_THREADS": "1"}
    subprocess.run(command, env={**os.environ, **settings}, check=True)
    (path,) = pathlib.Path(directory).glob("*.pragmeter.json")
    profile = json.loads(path.read_text())

weights, works = {}, {}
for thread in profile["threads"]:
    for *_, more in thread["rows"]:
        for number, weight in more.get("findings", []):
            weights[number] = weights.get(number, 0) + weight
            works[number] = works.get(number, 0) + sum(more["counted"][:3] + more["counted"][5:7])

findings = profile.get("findings", [])
for number in sorted(weights, key=lambda at: (findings[at]["line"], findings[at]["text"])):
    finding, share = findings[number], round(10 * weights[number] / works[number]) * 10
    if finding["kind"] == kind:
        print(f"line {finding['line']}: {finding['text']}; {finding['fix']} ({share}%)")

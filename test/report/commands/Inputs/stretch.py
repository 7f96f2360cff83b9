"""stretch.py FROM TO: copies a profile, and makes its kernels and traced calls take 4,688 s."""

import json
import sys
from pathlib import Path

LONG = 4688 * 10**9
(path,) = Path(sys.argv[1]).glob("*.pragmeter.json")
profile = json.loads(path.read_text())
for row in profile["device"]["rows"]:
    for kernel in row.get("kernels", []):
        kernel[4:6] = LONG, [LONG, LONG]
profile["trace"] = {
    "dropped": 0,
    "threads": [{"number": 0, "id": 1, "calls": [0, 0, LONG, 0, 0, 5]}],
    "device": [[0, 0, 0, 0, 0, 0, 0, LONG, 0]],
}
Path(sys.argv[2]).mkdir()
Path(sys.argv[2], path.name).write_text(json.dumps(profile))

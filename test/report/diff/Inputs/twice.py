"""twice.py FROM TO [OLD NEW]...: two runs like the one in FROM, with each text OLD made NEW."""

import json
import sys
from pathlib import Path

source, directory, *edits = sys.argv[1:]
Path(directory).mkdir()
for path in Path(source).glob("*.pragmeter.json"):
    text = path.read_text()
    for old, new in zip(edits[::2], edits[1::2]):
        text = text.replace(old, new)
    profile = json.loads(text)
    for run in ("first", "second"):
        profile["process"]["run"] = run
        Path(directory, f"{run}.{path.name}").write_text(json.dumps(profile))

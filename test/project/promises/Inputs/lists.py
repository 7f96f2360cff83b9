"""lists.py LIST < NAMES: today's names must be exactly those of the list.

An entry is a line. One that ends in `[needs FEATURE]` may be absent where that lit feature is.
"""

import os
import re
import sys
from pathlib import Path


def differences(path, today):
    features = os.environ["FEATURES"].split()
    listed = set()
    for number, line in enumerate(Path(path).read_text().splitlines(), 1):
        if not line or line.startswith("#"):
            continue
        name, needs = re.fullmatch(r"(.*?)(?: \[needs (\S+)\])?", line).groups()
        listed.add(name)
        if name not in today and (not needs or needs in features):
            yield f"{path}:{number}: '{name}' was released, and is gone or changed"
    for name in sorted(today - listed):
        yield f"'{name}' is new; add it to {path}"


def main(path):
    problems = list(differences(path, {line.strip() for line in sys.stdin} - {""}))
    if problems:
        sys.exit("\n".join([*problems, "See docs/compatibility.md."]))


if __name__ == "__main__":
    main(*sys.argv[1:])

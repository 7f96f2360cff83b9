"""Holds the product to a list of what was released.

    lists.py prove LIST           runs each entry's proof
    lists.py cover LIST < NAMES   each of today's names is in the list
    lists.py match LIST < NAMES   the same, and each entry is among today's names

An entry is a line, which may end in `[needs FEATURE]`. The indented lines below it are its proof:
bash, with the functions of proofs.sh, in a copy of the working directory.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ADVICE = "See docs/compatibility.md."


@dataclass
class Entry:
    name: str
    place: str
    applies: bool
    proof: str = ""


def read(path):
    features = os.environ["FEATURES"].split()
    entries = []
    for number, line in enumerate(Path(path).read_text().splitlines(), 1):
        if line.startswith(" "):
            entries[-1].proof += line.strip() + "\n"
        elif line and not line.startswith("#"):
            name, needs = re.fullmatch(r"(.*?)(?: \[needs (\S+)\])?", line).groups()
            entries.append(Entry(name, f"{path}:{number}", not needs or needs in features))
    return entries


def prove(entry):
    if not entry.proof:
        return [f"{entry.place}: '{entry.name}' has no proof; add commands that show its effect"]
    # The trace has a descriptor of its own, or a proof could find its pattern in it.
    script = '. "$INPUTS/proofs.sh"; exec 9>&2; BASH_XTRACEFD=9; set -eux -o pipefail\n'
    script += entry.proof
    with tempfile.TemporaryDirectory(dir="..") as scratch:
        shutil.copytree(".", scratch, dirs_exist_ok=True)
        done = subprocess.run(["bash", "-c", script], cwd=scratch, stdin=subprocess.DEVNULL,
                              stdout=subprocess.PIPE, stderr=subprocess.STDOUT, errors="replace")
    if done.returncode == 0:
        return []
    return [f"{done.stdout}{entry.place}: '{entry.name}' was released, and no longer works"]


def compare(path, entries, is_exact):
    today = {line.strip() for line in sys.stdin} - {""}
    if not today:
        return [f"{path}: the test found none of today's names; mend the way that it looks"]
    unlisted = sorted(today - {entry.name for entry in entries})
    gone = [e for e in entries if is_exact and e.applies and e.name not in today]
    return [f"{e.place}: '{e.name}' was released, and is gone or changed" for e in gone] + [
        f"'{name}' is new; add it to {path}" for name in unlisted
    ]


def main(action, path):
    entries = read(path)
    if action == "prove":
        problems = [problem for entry in entries if entry.applies for problem in prove(entry)]
    else:
        problems = compare(path, entries, {"cover": False, "match": True}[action])
    if problems:
        sys.exit("\n".join([*problems, ADVICE]))


if __name__ == "__main__":
    main(*sys.argv[1:])

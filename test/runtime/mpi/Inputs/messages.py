"""Runs a job, and prints what its profiles say of messages, as lines for FileCheck.

    messages.py [--expected] [--may-fail] COMMAND...

`0 solve/MPI_Send send calls=2 sent=2,16 received=0,0 sizes=4:2:16` is rank 0's path. A size is a
class, its calls and their bytes. `0 partner 1 sent=2,16 received=0,0` is one of its partners.

With --expected, nothing is printed. The figures must then equal those in the files `expected.RANK`,
in which each line is a function or a world rank, and four numbers to add to its traffic.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path


def traffic(numbers):
    return "sent={},{} received={},{}".format(*numbers)


def names(profile):
    paths = []
    for parent, site in profile["paths"]:
        paths.append([*(paths[parent] if parent >= 0 else []), profile["sites"][site]["name"]])
    return paths


def groups(numbers, width):
    return [numbers[at:at + width] for at in range(0, len(numbers), width)]


def show(profile):
    rank, messages = profile["process"]["rank"], profile.get("messages")
    paths, calls = names(profile), Counter()
    for thread in profile["threads"]:
        calls.update({row[0]: row[1] for row in thread["rows"]})
    if messages:
        print(rank, f"of {messages['size']}: partial={messages['partial']}")
        for path, kind, *numbers, unseen, _, before, sizes in messages["paths"]:
            print(rank, "/".join(paths[path]), kind, f"calls={calls[path]}", traffic(numbers),
                  "sizes=" + ",".join(":".join(map(str, size[:3])) for size in sizes),
                  *[f"unseen={unseen}"] * (unseen > 0),
                  *([] if before is None else [f"after={paths[before][-1]}"]))
        for partner, *numbers in groups(messages["partners"], 5):
            print(rank, "partner", partner, traffic(numbers))
    for note in profile["notes"]:
        if not note.startswith("sampling: "):
            print(rank, "note:", note)
    print(rank, "end")


def add_up(lines):
    sums = defaultdict(lambda: [0] * 4)
    for key, *numbers in lines:
        sums[str(key).lower()] = [a + int(b) for a, b in zip(sums[str(key).lower()], numbers)]
    return {key: numbers for key, numbers in sums.items() if any(numbers)}


def compare(profile):
    messages, paths = profile["messages"], names(profile)
    lines = Path(f"expected.{messages['rank']}").read_text().splitlines()
    expected = add_up(line.split() for line in lines)
    seen = add_up([[paths[path[0]][-1].split()[0].removesuffix("_c"), *path[2:6]]
                   for path in messages["paths"]] + groups(messages["partners"], 5))
    wrong = {key: (seen.get(key), expected.get(key)) for key in seen | expected
             if seen.get(key) != expected.get(key)}
    assert expected and not wrong, f"rank {messages['rank']}, seen and expected: {wrong}"
    assert not any(path[6] for path in messages["paths"]) and not messages["partial"]
    assert 0 < messages["mpi_ns"] <= messages["ended_ns"] - messages["began_ns"]
    calls = Counter()
    for thread in profile["threads"]:
        calls.update({row[0]: row[1] for row in thread["rows"]})
    for path in messages["paths"]:
        assert sum(size[1] for size in path[9]) == calls[path[0]], paths[path[0]]


def match_traced(profiles):
    """Both ends of each message are there, in the same order."""
    ends = [defaultdict(list), defaultdict(list)]
    for messages in (profile["messages"] for profile in profiles):
        traced = sorted(groups(messages["traced"], 8), key=lambda end: end[6])
        for is_send, _, partner, communicator, tag, size, *_ in traced:
            pair = (messages["rank"], partner) if is_send else (partner, messages["rank"])
            ends[is_send][*pair, communicator, tag].append(size)
    assert ends[0] and ends[0] == ends[1], ends


def main(command):
    flags = []
    while command[0].startswith("--"):
        flags.append(command.pop(0))
    with tempfile.TemporaryDirectory() as directory:
        settings = {"PRAGMETER_OUTPUT": directory, "PRAGMETER_REPORT": "off"}
        subprocess.run(command, env=os.environ | settings, check="--may-fail" not in flags)
        # A keeper may outlive its launcher.
        for _ in range(100 * ("--may-fail" in flags)):
            if len(list(Path(directory).glob("*.pragmeter.json"))) < 2:
                time.sleep(0.1)
        profiles = [json.loads(f.read_text()) for f in Path(directory).glob("*.pragmeter.json")]
        if profiles:
            subprocess.run(["pragmeter", "report", directory], check=True, stdout=sys.stderr)
    profiles.sort(key=lambda profile: profile["process"]["rank"] or 0)
    assert "--expected" not in flags or len(profiles) == profiles[0]["messages"]["size"]
    for profile in profiles:
        (compare if "--expected" in flags else show)(profile)
    if os.environ.get("PRAGMETER_TRACE"):
        match_traced(profiles)


if __name__ == "__main__":
    main(sys.argv[1:])

"""Holds today's reader to the profiles that releases stored. A RUN is a directory of them.

    profiles.py check RUN...        each figure of RUN/expected.json is still reported
    profiles.py expect RUN...       writes that file, from the `pragmeter` on the PATH
    profiles.py keys RUN...         prints the keys of the JSON reports
    profiles.py fields PAGE RUN...  each key in the tables of the format's page is in some profile
"""

import json
import math
import re
import subprocess
import sys
from pathlib import Path

WHOLE = "--format=json --by=thread --explain"
RANKS = "--format=json --by=rank"
DEVICES = "--format=json --by=device"
TRACE = "--format=trace"
# Wording and advice may improve.
OPINIONS = {"notes", "verdict", "kernel_verdict", "reason", "figures", "advice"}
OPINIONS |= {"limit", "gain", "more_advice"}
# The keys of these objects are the user's events and metrics.
USERS_KEYS = {"counters", "metrics"}


def report(run, options):
    command = ["pragmeter", "report", *options.split(), run]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def stored(run):
    return [json.loads(file.read_text()) for file in sorted(Path(run).glob("*.pragmeter.json"))]


def facts(value):
    if isinstance(value, dict):
        return {key: facts(inner) for key, inner in value.items() if key not in OPINIONS}
    return [facts(inner) for inner in value] if isinstance(value, list) else value


def spell(value, depth=0):
    """JSON with a line for each region or event, so that a correction is a small diff."""
    if depth == 3 or not value or not isinstance(value, (dict, list)):
        return json.dumps(value, separators=(",", ":"))
    if isinstance(value, list):
        return "[\n" + ",\n".join(spell(inner, depth + 1) for inner in value) + "]"
    return "{\n" + ",\n".join(f'"{k}":{spell(v, depth + 1)}' for k, v in value.items()) + "}"


def expect(run):
    views = {WHOLE: report(run, WHOLE)}
    if views[WHOLE]["ranks"] > 1:
        regions = report(run, RANKS)["regions"]
        views[RANKS] = {"regions": [{"path": r["path"], "by_rank": r["by_rank"]} for r in regions]}
    if "devices" in views[WHOLE]:
        views[DEVICES] = {"devices": report(run, DEVICES)["devices"]}
    if any("trace" in profile for profile in stored(run)):
        views[TRACE] = report(run, TRACE)
    Path(run, "expected.json").write_text(spell(facts(views)) + "\n")


def losses(old, new, place):
    """What `old` has and `new` lacks. New keys and new trace events are no loss."""
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            yield from losses(value, new.get(key, "absent"), f"{place}.{key}")
    elif place.endswith(".traceEvents") and isinstance(new, list):
        for event in old:
            if all(any(losses(event, other, "")) for other in new):
                yield f"{place} lacks {event}"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, (before, after) in enumerate(zip(old, new)):
            yield from losses(before, after, f"{place}[{index}]")
    elif old != new and not (
        isinstance(old, float) and isinstance(new, float) and math.isclose(old, new, rel_tol=1e-9)
    ):
        yield f"{place} was {json.dumps(old)}, and is {json.dumps(new)}"


def check(run):
    for options, old in json.loads(Path(run, "expected.json").read_text()).items():
        yield from losses(facts(old), report(run, options), f"report {options} {run}: ")
    notes = "\n".join(report(run, WHOLE)["notes"])
    for profile in stored(run):
        yield from (f"{run}: lost the note '{n}'" for n in profile["notes"] if n not in notes)


def keys(value, place=""):
    if isinstance(value, list):
        for inner in value:
            yield from keys(inner, place)
    elif isinstance(value, dict):
        for key, inner in value.items():
            yield place + key
            if key not in USERS_KEYS:
                yield from keys(inner, f"{place}{key}.")


def unstored_fields(page, runs):
    used = {key.split(".")[-1] for run in runs for key in keys(stored(run))}
    cells = re.findall(r"^\| (`[^|]*)\|", Path(page).read_text(), re.MULTILINE)
    documented = set(re.findall(r"(\w+)`", " ".join(cells)))
    if not documented:
        yield f"{page} has no table of keys; mend the way that this test looks"
    for key in sorted(documented - used):
        yield f"'{key}' is new in {page}; add a run that uses it to test/project/promises/stored"


def main(action, *runs):
    problems = []
    if action == "expect":
        for run in runs:
            expect(run)
    elif action == "keys":
        reports = [report(run, options) for run in runs for options in (WHOLE, RANKS, DEVICES)]
        print(*sorted(set(keys(reports))), sep="\n")
    elif action == "fields":
        problems = list(unstored_fields(runs[0], runs[1:]))
    elif action == "check":
        problems = [problem for run in runs for problem in check(run)]
    else:
        sys.exit(__doc__)
    if problems:
        sys.exit("\n".join([*problems, "See docs/compatibility.md."]))


if __name__ == "__main__":
    main(*sys.argv[1:])

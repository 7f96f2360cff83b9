"""Prints a Chrome trace from stdin as lines for FileCheck, and fails if its slices do not nest."""

import collections
import json
import sys

trace = json.load(sys.stdin)
events = trace["traceEvents"]
names = {(e["pid"], e["tid"]): e["args"]["name"] for e in events if e["ph"] == "M"}
slices = [e for e in events if e["ph"] == "X"]


def track(event):
    return f"{names[event['pid'], 0].split(' on ')[0]} | {names[event['pid'], event['tid']]}"


def innermost(point):
    around = [e for e in slices if e["tid"] == point["tid"]]
    around = [e for e in around if e["ts"] <= point["ts"] <= e["ts"] + e["dur"]]
    return min(around, key=lambda e: e["dur"])["name"]


counts = collections.Counter()
stacks = collections.defaultdict(list)
for event in sorted(slices, key=lambda e: (e["ts"], -e["dur"])):
    stack = stacks[event["tid"]]
    end = round(event["ts"] + event["dur"], 3)
    while stack and stack[-1][1] <= round(event["ts"], 3):
        stack.pop()
    assert not stack or end <= stack[-1][1] or event["cat"] == "device call", event
    stack.append((event["name"], end))
    counts[f"{track(event)} | {'/'.join(name for name, _ in stack)}"] += 1

starts = {e["id"]: e for e in events if e["ph"] == "s"}
for end in (e for e in events if e["ph"] == "f"):
    start = starts[end["id"]]
    assert start["ts"] <= end["ts"]
    counts[f"arrow from {track(start)} to {names[end['pid'], end['tid']]} | {innermost(end)}"] += 1
for line, count in sorted(counts.items()):
    print(line, count)
for note in trace["metadata"]["notes"]:
    print("note:", note)

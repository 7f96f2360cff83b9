"""Writes a ring of three ranks, and checks its messages, partners and arrows."""

import json

from made_up import MS, Job, named, parsed, pragmeter

job = Job(3)
for tag, size in ((7, 8), (7, 1000), (9, 1000)):
    for rank in job:
        to, source, start = (rank.number + 1) % 3, (rank.number - 1) % 3, rank.clock
        rank.call("loop/MPI_Send", "send", MS // 100, sent=size * (rank.number + 1), to=to)
        rank.call("loop/MPI_Recv", "receive", MS // 50, received=size * (source + 1))
        rank.traced.append([1, 0, to, 5, tag, size * (rank.number + 1), start, start + 1])
        rank.traced.append([0, 0, source, 5, tag, size * (source + 1), start + 2, rank.clock - 1])
    job.work("loop/work", [100 * MS] * 3)
job[2].traced.pop()

report = parsed("report", job.save("ring"))
assert report.partners == [
    {"from": rank, "to": (rank + 1) % 3, "count": 3, "bytes": 2008 * (rank + 1)}
    for rank in range(3)
]
for name, expected in (
    ("loop", (9, 12048, 12048)), ("MPI_Send", (9, 12048, 0)), ("MPI_Recv", (9, 0, 12048)),
    ("work", (0, 0, 0)),
):
    messages = named(report.regions, name).messages
    assert (messages["count"], messages.bytes_sent, messages.bytes_received) == expected, messages
sizes = named(report.regions, "MPI_Send").messages.sizes
assert [(size.min_bytes, size.max_bytes, size.calls) for size in sizes] == [
    (8, 15, 1), (16, 31, 2), (512, 1023, 2), (1024, 2047, 2), (2048, 4095, 2)]


def set_a_clock_back(profile):
    profile["process"]["started_unix_us"] -= 500 * (profile["process"]["rank"] == 1)


job.save("skewed", edit=set_a_clock_back)
timeline = json.loads(pragmeter("report", "--format=trace", "skewed"))
arrows = {}
for event in timeline["traceEvents"]:
    if event.get("cat") == "message":
        arrows.setdefault(event["id"], {})[event["ph"]] = event
assert len(arrows) == 8 and "1 send or receive has no arrow" in timeline["metadata"]["notes"][0]
for arrow in arrows.values():
    start, finish = arrow["s"], arrow["f"]
    assert finish["pid"] == start["pid"] % 3 + 1 and 0 < finish["ts"] - start["ts"] < 60, arrow
    for end, name in ((start, "MPI_Send"), (finish, "MPI_Recv")):
        assert any(
            (call["name"], call["tid"]) == (name, end["tid"])
            and call["ts"] <= end["ts"] <= call["ts"] + call["dur"]
            for call in timeline["traceEvents"] if call["ph"] == "X"
        ), end


def hide_a_send(profile):
    if profile["process"]["rank"] == 1:
        (send,) = [path for path in profile["messages"]["paths"] if path[1] == "send"]
        send[6] = 1


regions = parsed("report", job.save("unseen", edit=hide_a_send)).regions
assert [one.name for one in regions if one.messages is None] == ["loop", "MPI_Send"]
report = parsed("report", job.save("no-layer", layer=False))
assert report.partners is None and named(report.regions, "loop").messages is None

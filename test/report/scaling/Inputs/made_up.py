"""Profiles of jobs that never ran, whose figures have closed forms. Times are nanoseconds."""

import json
import subprocess
import zlib
from collections import defaultdict
from pathlib import Path

US, MS = 10**3, 10**6


class Record(dict):
    __getattr__ = dict.__getitem__


class Rank:
    """Paths are names with slashes. A team is each thread's work, the master's first."""

    def __init__(self, number):
        self.number, self.clock = number, 0
        self.rows = defaultdict(lambda: defaultdict(lambda: dict(calls=[], own=0, all=0, wait=0)))
        self.calls, self.partners, self.flops = {}, defaultdict(lambda: [0, 0]), {}
        self.traced, self.slices = [], []
        self.began = self.ended = self.in_mpi = 0
        self.extra = {}

    def spend(self, path, time, wait=0, thread=0):
        names = path.split("/")
        for depth in range(1, len(names) + 1):
            row = self.rows[thread]["/".join(names[:depth])]
            row["all"] += time
            row["wait"] += wait
        row["own"] += time
        row["calls"].append(time)
        if thread == 0:
            self.slices.append((path, self.clock, time))
            self.clock += time

    def team(self, path, works):
        for thread, work in enumerate(works):
            self.spend(path, max(works), max(works) - work, thread)

    def call(self, path, kind, time, sent=0, received=0, to=None):
        if path == "MPI_Finalize":
            self.ended = self.clock
        self.spend(path, time, time)
        if path == "MPI_Init":
            self.began = self.clock
        self.in_mpi += time * (kind != "startup")
        self.calls.setdefault(path, (kind, []))[1].append((time, sent, received))
        if to is not None:
            self.partners[to][0] += 1
            self.partners[to][1] += sent

    def messages(self, size, paths):
        entries = []
        for path, (kind, calls) in self.calls.items():
            classes = defaultdict(list)
            for time, sent, received in calls:
                amount = max(sent, received) if kind == "collective" else sent + received
                classes[amount.bit_length()].append((time, amount))
            sizes = []
            for number, members in sorted(classes.items()):
                times = [time for time, _ in members]
                prompt = [time for time in times if time <= 3 * min(times)]
                amount = sum(amount for _, amount in members)
                sizes.append([number, len(times), amount, sum(times), min(times)])
                sizes[-1] += [len(prompt), sum(prompt)]
            traffic = []
            for way in (1, 2):
                amounts = [call[way] for call in calls if call[way] and kind != "completion"]
                traffic += [len(amounts), sum(amounts)]
            entries.append([paths.index(path), kind, *traffic, 0, 0, None, sizes])
        partners = [[to, *sent, 0, 0] for to, sent in sorted(self.partners.items())]
        return dict(
            rank=self.number, size=size, began_ns=self.began, ended_ns=self.ended or self.clock,
            mpi_ns=self.in_mpi, other_threads_mpi_ns=0, unplaced=0, partial=False,
            paths=sorted(entries), partners=sum(partners, []), untraced=0,
            traced=sum(self.traced, []),
        )

    def profile(self, run, size, layer, program):
        paths = list(self.rows[0])
        names = sorted({path.split("/")[-1] for path in paths})
        sites = [
            dict(id=f"{zlib.crc32(name.encode()):016x}", name=name, kind="block", file="a.c",
                 line=1, function="main", mpi=name.startswith("MPI_"))
            for name in names
        ]
        threads = []
        for number, rows in self.rows.items():
            threads.append(dict(number=number, pooled=0, rows=[]))
            for path, row in rows.items():
                calls = [] if number else row["calls"] or [row["all"]]
                threads[-1]["rows"].append([
                    paths.index(path), len(calls), 0, 0, None, row["all"], row["own"],
                    min(calls, default=None), max(calls, default=None), row["wait"],
                    {"flops": self.flops[path]} if path in self.flops and calls else {},
                ])
        process = dict(
            run=run, program=program, host="node", pid=100 + self.number,
            rank=self.number if size else None, size=size or None, forked=False, complete=True,
            started_unix_us=1700000000 * 10**6, ns=self.clock, region_cost_ns=0,
        )

        def link(path):
            parent, _, name = path.rpartition("/")
            return [paths.index(parent) if parent else -1, names.index(name)]

        profile = dict(format=1, process=process, notes=[], events=[], sites=sites,
                       paths=[link(path) for path in paths], threads=threads, **self.extra)
        if layer and self.calls:
            profile["messages"] = self.messages(size, paths)
        if self.traced:
            calls = [[link(path)[1], start, time] for path, start, time in self.slices]
            thread = dict(number=0, id=100, calls=sum(calls, []))
            profile["trace"] = dict(dropped=0, threads=[thread], device=[])
        return profile


class Job(list):
    """With no ranks, it is one process outside MPI."""

    def __init__(self, ranks=0, startup=200 * MS):
        super().__init__(Rank(number) for number in range(max(ranks, 1)))
        self.size = ranks
        if ranks:
            self.meet("MPI_Init", "startup", startup)

    def work(self, path, times):
        for rank, time in zip(self, times):
            rank.spend(path, time)

    def meet(self, path, kind, cost, size=0):
        """No rank leaves before the last one has come."""
        end = max(rank.clock for rank in self) + cost
        for rank in self:
            rank.call(path, kind, end - rank.clock, size, size)

    def save(self, directory, run="1", layer=True, program="solver", edit=lambda profile: None):
        if self.size and not self[0].ended:
            self.meet("MPI_Finalize", "startup", 10 * MS)
        Path(directory).mkdir(parents=True, exist_ok=True)
        for rank in self:
            profile = rank.profile(run, self.size, layer, program)
            edit(profile)
            Path(directory, f"{run}-{rank.number}.pragmeter.json").write_text(json.dumps(profile))
        return directory


def pragmeter(*arguments):
    return subprocess.run(["pragmeter", *arguments], check=True, stdout=subprocess.PIPE).stdout


def parsed(*arguments):
    return json.loads(pragmeter(*arguments, "--format=json"), object_hook=Record)


def named(items, name):
    (item,) = [item for item in items if item.name == name]
    return item


def near(value, expected, tolerance=0.001):
    assert abs(value - expected) <= tolerance, (value, expected)

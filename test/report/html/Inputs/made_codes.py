"""Made-up runs that are shaped like real codes."""

import json
from pathlib import Path

from make_profile import SAMPLE, report, site

MS = 10**6
FILES = ["advection_momentum_kernel.f90", "driver.f90"]


class Tree:
    def __init__(self):
        self.sites, self.paths, self.own, self.extras = [], [], [], []

    def add(self, parent, where, own, **extras):
        if where not in self.sites:
            self.sites.append(where)
        self.paths.append([parent, self.sites.index(where)])
        self.own.append(int(own))
        self.extras.append(extras)
        return len(self.paths) - 1

    def profile(self, **process):
        totals = list(self.own)
        for index, (parent, _) in reversed(list(enumerate(self.paths))):
            if parent >= 0:
                totals[parent] += totals[index]
        waits = [sum(own for own, (_, at) in zip(self.own, self.paths) if "mpi" in self.sites[at])]
        waits += [own * ("mpi" in self.sites[at]) for own, (_, at) in zip(self.own, self.paths)][1:]
        rows = [[index, 100, 0, 0, None, total, own, total // 100, total // 100, wait, extras]
                for index, (total, own, wait, extras)
                in enumerate(zip(totals, self.own, waits, self.extras))]
        profile = json.loads(SAMPLE.read_text())
        profile["process"].update({"rank": None, "size": None, "ns": totals[0], **process})
        profile.update(
            notes=[], events=[], paths=self.paths,
            sites=[{"id": f"{n + 1:016x}", **each} for n, each in enumerate(self.sites)],
            threads=[{"number": 0, "pooled": 0, "rows": rows}])
        return profile


def hydro():
    """Forty loops of nearly one speed, each in two wrappers; an outlier; twins; a shared site."""
    for file in FILES:
        Path(file).write_text("".join(f"! {file} line {n}\n" for n in range(1, 501)))
    tree = Tree()
    main = tree.add(-1, site("main", FILES[1]), MS)
    for n in range(40):
        time = 400 * MS / (n + 3)
        work = {"flops": int(time * (2 + n / 200)), "bytes": int(time * 16)}
        if n == 14:
            work["flops"] = 1
        name, line = f"advection_momentum_kernel_{n}", 10 * n + 1
        driver = tree.add(main, site(f"driver_{n}", FILES[1], line + 1), 1000, **work)
        kernel = tree.add(driver, site(name, FILES[0], line, name), 1000, **work)
        loop = site(f"{name}: loop at {FILES[0]}:{line + 2}", FILES[0], line + 2, name)
        tree.add(kernel, {**loop, "kind": "loop"}, time, **work)
        if n < 4:
            tree.add(driver, site("shared", FILES[1], 490), 60 * MS)
    for folder in "ab":
        tree.add(main, site("twin", f"{folder}/twin.c"), 110 * MS)
    tree.add(main, site("sampled", FILES[1], 495), MS, untimed=90, error_ns=1000)
    profile = tree.profile()
    profile["findings"] = [
        {"kind": kind, "file": FILES[0], "line": 3, "text": f"about {kind}", "fix": "mend it"}
        for kind in ("not_vectorised", "promotion", "stride", "copy")]
    profile.update(machine="", before_lto=False)
    Path("hydro.pragmeter.json").write_text(json.dumps(profile))
    return report(f"--peaks={Path(__file__).parent}/peaks", "hydro.pragmeter.json")


def ring(ranks, *options):
    """Rank r sends 100 messages of r + 1 kB to the next. Rank 0 works twice as long as the rest."""
    folder = Path(f"ring{ranks}")
    folder.mkdir()
    for rank in range(ranks):
        work, waiting = (1000 * MS, MS) if rank == 0 else (500 * MS, 501 * MS)
        tree = Tree()
        step = tree.add(-1, site("step"), 0)
        tree.add(step, site("work", FILES[1], 200), work)
        tree.add(step, {**site("MPI_Sendrecv"), "mpi": True}, waiting)
        for line in range(201, 213):
            tree.add(step, site(f"idle {line}", FILES[1], line), 0)
        profile = tree.profile(rank=rank, size=ranks, pid=100 + rank)
        after, before = (rank + 1) % ranks, (rank - 1) % ranks
        sent, received = 100_000 * (rank + 1), 100_000 * (before + 1)
        both = sent + received
        size = [(both // 100).bit_length(), 100, both, waiting, 9000, 1, 9000]
        partners = sorted([[after, 100, sent, 0, 0], [before, 0, 0, 100, received]])
        profile["messages"] = {
            "rank": rank, "size": ranks, "began_ns": 0, "ended_ns": work + waiting,
            "mpi_ns": waiting, "other_threads_mpi_ns": 0, "unplaced": 0, "partial": False,
            "paths": [[2, "send", 100, sent, 100, received, 0, work, 1, [size]]],
            "partners": sum(partners, []), "untraced": 0, "traced": []}
        profile["samples"] = {
            "period_ns": MS, "program": "jacobi", "places": [["jacobi", "work", "", "", 0]],
            "paths": [[1, 0, 0, 0, 0, 0, [0, work // MS]]]}
        profile["usage"] = {
            "processor": "made up", "builds": [{"compiler": "gcc 12.2.0", "flags": "-O0 <u>"}],
            "peak_bytes": 5 * 10**7, "bytes_read": 0, "bytes_written": 0, "run_ns": work + waiting,
            "cpu_wait_ns": 0, "allocated_cpus": "", "cores": [], "launcher": "", "batch": False,
            "busy_threads": []}
        (folder / f"{rank}.pragmeter.json").write_text(json.dumps(profile))
    return report(*options, folder)

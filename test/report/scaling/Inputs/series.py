"""Writes series of runs, and checks what `pragmeter scale` makes of them."""

import csv
import io
from xml.etree import ElementTree

from made_up import MS, US, Job, named, near, parsed, pragmeter


def strong(ranks, noise=1.0):
    """Of 8.8 s, each rank repeats 0.4 s, and rank 0 does 0.4 s alone."""
    job = Job(ranks)
    job.work("mesh", [400 * MS] * ranks)
    job[0].spend("loop/output", 400 * MS)
    job.work("loop/sweep", [int(8000 * MS * noise) // ranks] * ranks)
    job.meet("loop/MPI_Barrier", "barrier", US)
    for rank in job:
        rank.flops = {"mesh": 10**6, "loop/sweep": 10**9 // ranks}
    return job


for ranks in (1, 2, 4, 8):
    for repeat, noise in enumerate((0.98, 1.0, 1.03)):
        strong(ranks, noise).save(f"strong/{ranks}", f"{ranks}.{repeat}")
paths = ["strong/8", "strong/1", "strong/4", "strong/2", "strong/2/"]
result = parsed("scale", *paths)
assert (result.scaling, result.one_program, result.warnings) == ("strong", True, [])
assert [(size.ranks, size.runs) for size in result.sizes] == [(1, 3), (2, 3), (4, 3), (8, 3)]
for size in result.sizes:
    near(size.speedup, 9.01 / (1.01 + 8 / size.ranks))
    near(size.efficiency, size.speedup / size.ranks)
for size in result.sizes[1:]:
    assert 0.9 * size.speedup < size.speedup_low < size.speedup < size.speedup_high
assert [(site.name, site.limit) for site in result.sites[2:]] == [("MPI_Init", "mpi-startup")]
barrier, mesh = named(result.sites, "MPI_Barrier"), named(result.sites, "mesh")
near(barrier.lost_seconds, 0.35)
near(mesh.lost_seconds, 0.35)
assert barrier.limit == "mpi-wait" and "rank 0" in barrier.reason and "'output'" in barrier.reason
assert mesh.limit == "serial" and "repeat work" in mesh.reason

lines = list(csv.DictReader(io.StringIO(pragmeter("scale", "--format=csv", *paths).decode())))
for line, size in zip(lines, result.sizes, strict=True):
    for key in ("cores", "seconds", "speedup", "efficiency", "load_balance"):
        near(float(line[key]), size[key], 1e-9)

result = parsed("scale", "--region=loop", *paths)
near(result.sizes[-1].speedup, 8.4 / 1.4)
assert [site.name for site in result.sites] == ["MPI_Barrier"]
assert "no weak scaling" in parsed("scale", "--weak", *paths).warnings[0]

# The counted work tells that these are weak.
for ranks in (2, 8):
    job = Job(ranks, MS)
    job.work("sweep", [989 * MS] * ranks)
    job.meet("MPI_Alltoall", "collective", (ranks - 2) * 250 * MS // 6 + US, 2**24)
    for rank in job:
        rank.flops = {"sweep": 10**9}
    job.save("weak", str(ranks))
result = parsed("scale", "weak")
assert result.scaling == "weak" and result.sizes[1].speedup_low is None
near(result.sizes[1].efficiency, 0.8)
near(result.sizes[1].speedup, 3.2)
assert [(site.name, site.limit) for site in result.sites] == [("MPI_Alltoall", "mpi-transfer")]
near(parsed("scale", "--strong", "weak").sizes[1].efficiency, 0.2)

for threads in (1, 4):
    job = Job()
    job.work("main/read", [100 * MS])
    job[0].team("main/sweep", [800 * MS // threads] * threads)
    job[0].team("main/rows", [400 * MS] if threads == 1 else [t * 40 * MS for t in (1, 2, 3, 4)])
    job.save("threads", str(threads))
result = parsed("scale", "threads")
assert [size.threads for size in result.sizes] == [1, 4]
assert [(site.name, site.limit) for site in result.sites] == [
    ("read", "serial"), ("rows", "imbalance")]

NAME = '<b>&"a\x07'
strong(2).save("other", "other", program=NAME)
crowded = strong(4)
for rank in crowded:
    rank.extra["usage"] = dict(
        processor="", builds=[], peak_bytes=None, bytes_read=None, bytes_written=None,
        run_ns=1000 * MS, cpu_wait_ns=1000 * MS, allocated_cpus="", cores=[], launcher="",
        batch=False, busy_threads=[])
result = parsed("scale", "other", crowded.save("crowded", "crowded"))
assert not result.one_program and [size.shared_cores for size in result.sizes] == [False, True]
chart = ElementTree.fromstring(pragmeter("scale", "--format=svg", "other", "crowded"))
text = " ".join(chart.itertext())
assert all(part in text for part in ('of <b>&"a', "different programs", "shared cores")), text
assert len(chart.findall("{*}circle")) == 4
strong(4).save("killed", "killed", edit=lambda profile: profile["process"].update(complete=False))

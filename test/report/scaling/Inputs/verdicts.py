"""Waiting is told from transfer, and the advice fits the call."""

import re

from made_up import MS, US, Job, named, parsed, pragmeter

MB = 2**20


def check(path, site, limit, *words):
    why = named(parsed("report", "--explain", path).hotspots, site).explanation
    text = " ".join([why.verdict, why.reason, why.advice or "", *why.more_advice])
    assert why.limit == limit and all(word in text for word in words), why
    assert ("fewer and larger" in text) == ("fewer and larger" in words), why
    assert not any("thread" in figure for figure in why.figures), why


def pair(work, send, receive, size, steps=10):
    """Rank 1 works and sends; rank 0 only receives."""
    job = Job(2, MS)
    for _ in range(steps):
        job[1].spend("loop/produce", work)
        job[1].call("loop/MPI_Send", "send", send, sent=size, to=0)
        job[0].call("loop/MPI_Recv", "receive", work + receive, received=size)
    return job


for layer in (True, False):
    check(Job(1).save(f"init{layer}", layer=layer), "MPI_Init", "mpi-startup", "start-up")

    for name, kind, size in (("MPI_Barrier", "barrier", 0), ("MPI_Allreduce", "collective", 4)):
        job = Job(2)
        for step in range(40):
            job.work("loop/work", [50 * MS * (step % 2 == rank) + US for rank in range(2)])
            job.meet(f"loop/{name}", kind, 2 * US, size)
        path = job.save(f"moving{name}{layer}", layer=layer)
        check(path, name, "mpi-wait", "waiting in MPI", "imbalance moves")

    # In total the ranks work equally long, but each call has a late rank of its own.
    job = Job(3)
    job.work("setup", [MS, MS, 300 * MS])
    job.meet("MPI_Barrier", "barrier", US)
    for _ in range(10):
        job.work("loop/fluid", [10 * MS, 40 * MS, 10 * MS])
        job.meet("loop/MPI_Allreduce", "collective", 2 * US, 8)
        job.work("loop/solid", [40 * MS, 10 * MS, 10 * MS])
        job.meet("loop/MPI_Allgather", "collective", 2 * US, 8)
    path = job.save(f"phases{layer}", layer=layer)
    check(path, "MPI_Barrier", "mpi-wait", "rank 2", "'setup'")
    check(path, "MPI_Allreduce", "mpi-wait", "rank 1", "'fluid'")
    check(path, "MPI_Allgather", "mpi-wait", "rank 0", "'solid'")

# With even work this run would take 750 ms, though one rank waits for half of its second.
job = Job(2, US)
job.work("work", [500 * MS, 990 * MS])
job.meet("MPI_Barrier", "barrier", US)
summary = pragmeter("report", "--summary", job.save("gain")).decode()
assert re.search(r" 2[45]% +MPI_Barrier.*: divide", summary), summary

# Even the fastest call has waited, whether the message is small or large.
check(pair(20 * MS, US, US, 8).save("late"), "MPI_Recv", "mpi-wait", "rank 1", "'produce'")
check(pair(20 * MS, MS, MS, 4 * MB).save("late-large"), "MPI_Recv", "mpi-wait", "rank 1")
check(pair(US, 9 * MS, 9 * MS, 32 * MB).save("large"), "MPI_Recv", "mpi-transfer", "33.6 MB")
# Its 90 ms of sending and of receiving are the same 90 ms, of a run of 101.
summary = pragmeter("report", "--summary", "large").decode()
assert re.search(r" 89% +MPI_\w+ and 1 other: move less", summary), summary
check(pair(20 * MS, US, US, 8).save("unsized", layer=False), "MPI_Recv", "unknown", "bytes")
check(pair(1, 900, 900, 8, 9000).save("many"), "MPI_Recv", "mpi-transfer", "fewer and larger")

# One wait found its data already there, which says nothing of what transfer costs.
job = Job(2)
for step in range(20):
    for rank in job:
        rank.call("MPI_Waitall", "completion", 4 * MS if step else US, received=16 * MB)
check(job.save("overlapped"), "MPI_Waitall", "mpi-transfer", "communication-bound")

job = Job(2, MS)
for _ in range(5000):
    job.meet("MPI_Allreduce", "collective", 3 * US, 4)
    job.meet("MPI_Barrier", "barrier", 2 * US)
check(job.save("latency"), "MPI_Allreduce", "mpi-transfer", "latency", "reduce less often")
check("latency", "MPI_Barrier", "mpi-wait", "no rank is late", "remove the barrier")

job = Job(2, MS)
for _ in range(5000):
    for rank in job:
        rank.call("MPI_Iallreduce", "collective", US // 2, 4, 4)
        rank.call("MPI_Wait", "completion", 2 * US, 4)
check(job.save("request"), "MPI_Wait", "mpi-transfer", "overlap")

job = Job(2, MS)
for rank in job:
    rank.call("MPI_File_open", "io", 300 * MS)
    for _ in range(100):
        rank.call("MPI_File_write_at", "io", 4 * MS, sent=4000)
check(job.save("files"), "MPI_File_open", "blocked", "300 ms", "keep one file open")
check("files", "MPI_File_write_at", "blocked", "1.00 MB/s", "fewer and larger", "collective form")


def hang(profile):
    """MPI_Recv has been open for a minute."""
    profile["process"].update(complete=False, ns=profile["process"]["ns"] + 60_000 * MS)
    profile["messages"]["ended_ns"] += 60_000 * MS
    row = profile["threads"][0]["rows"][-2]
    row[5] = row[6] = row[9] = row[5] + 60_000 * MS
    row[10]["unfinished"] = True


job = Job(2)
job.work("work", [MS, MS])
for rank in job:
    rank.call("MPI_Recv", "receive", 9 * MS, received=32 * MB)
check(job.save("hung", edit=hang), "MPI_Recv", "mpi-wait", "never returned")
assert parsed("report", "hung").summary.efficiency.parallel < 0.01

job = Job(2)
job.work("work", [500 * MS, 1000 * MS])
check(job.save("end"), "MPI_Finalize", "mpi-wait", "rank 1", "'work'")

# One rank alone knows that a barrier is waiting, but neither for whom, nor what transfer costs.
check("phasesTrue/1-0.pragmeter.json", "MPI_Barrier", "mpi-wait", "all ranks")
check("large/1-0.pragmeter.json", "MPI_Recv", "unknown", "all ranks")

# A rank that is late for want of a CPU needs no other share of the work.
job = pair(100 * MS, US, US, 8)
for rank in job:
    rank.extra["usage"] = dict(
        processor="", builds=[], peak_bytes=None, bytes_read=None, bytes_written=None,
        run_ns=500 * MS, cpu_wait_ns=500 * MS, allocated_cpus="0-1", cores=[], launcher="openmpi",
        batch=False, busy_threads=[[500 * MS, 500 * MS, "0", "0", 0, 1000 * MS]])
check(job.save("crowded"), "MPI_Recv", "cpu-shared", "2 ranks share 1 core")

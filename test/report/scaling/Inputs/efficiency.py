"""Efficiencies against their closed forms."""

from made_up import MS, US, Job, named, near, parsed


def check(factors, load_balance, communication):
    near(factors.load_balance, load_balance)
    near(factors.communication, communication)
    near(factors.parallel, load_balance * communication)


def steps(ranks, work_of, cost=US):
    job = Job(ranks)
    for step in range(8):
        job.work("loop/work", [work_of(step, rank) for rank in range(ranks)])
        job.meet("loop/MPI_Allreduce", "collective", cost, 8)
    return job


# Start-up is no part of them, and profiles with only the regions of --auto=mpi give the same.
for layer in (True, False):
    fixed = steps(4, lambda step, rank: (rank + 1) * 10 * MS).save(f"fixed{layer}", layer=layer)
    report = parsed("report", fixed)
    check(report.summary.efficiency, 2.5 / 4, 1)
    check(named(report.regions, "loop").efficiency, 2.5 / 4, 1)
    assert "efficiency" not in named(report.regions, "work")
    assert "openmp" not in report.summary.efficiency
    near(report.summary.mpi_time.startup_seconds, 0.21)
    near(report.summary.mpi_time.wait_seconds, 8 * 0.015)

    moving = steps(4, lambda step, rank: (40 if step % 4 == rank else 10) * MS)
    report = parsed("report", moving.save(f"moving{layer}", layer=layer))
    check(report.summary.efficiency, 1, 17.5 / 40)
    near(report.summary.mpi_time.transfer_seconds, 0)

report = parsed("report", steps(2, lambda step, rank: 30 * MS, 10 * MS).save("costly"))
check(report.summary.efficiency, 1, 0.75)
near(report.summary.mpi_time.transfer_seconds, 0.08)
near(report.summary.mpi_time.wait_seconds, 0)

# With no call between the work and MPI_Finalize, the early rank waits there.
job = Job(2)
job.work("work", [500 * MS, 1000 * MS])
report = parsed("report", job.save("late-end"))
check(report.summary.efficiency, 0.75, 1)
near(report.summary.mpi_time.wait_seconds, 0.25)

job = Job(2)
for rank, unit in zip(job, (100 * MS, 200 * MS)):
    rank.team("loop/sweep", [unit // 2, unit])
job.meet("loop/MPI_Barrier", "barrier", US)
hybrid = parsed("report", job.save("hybrid")).summary.efficiency
check(hybrid, 0.75 * 0.75, 1)
check(hybrid.mpi, 0.75, 1)
check(hybrid.openmp, 0.75, 1)

# A worker makes the calls. Its master's time outside MPI is then no measure of the rank's work.
job = Job(2)
for rank, unit in zip(job, (100 * MS, 200 * MS)):
    rank.spend("loop", 200 * MS, 200 * MS)
    rank.spend("loop", unit, thread=1)
    rank.spend("loop/MPI_Barrier", 200 * MS - unit, 200 * MS - unit, thread=1)
    rank.spend("loop/MPI_Barrier", 0)
report = parsed("report", job.save("worker-calls"))
for whole in (report.summary.efficiency, named(report.regions, "loop").efficiency):
    check(whole, 3 / 8, 1)
    assert "mpi" not in whole and "openmp" not in whole

# The run starts with MPI, and its teams' time before that cannot be taken out.
job = Job(2, startup=0)
for rank in job:
    rank.team("setup", [500 * MS, 500 * MS])
job.meet("MPI_Init", "startup", 200 * MS)
for rank in job:
    rank.team("sweep", [100 * MS, 50 * MS])
report = parsed("report", job.save("early-team"))
assert "openmp" not in report.summary.efficiency
check(named(report.regions, "sweep").efficiency, 0.75, 1)

# Amdahl's law: a fifth of the time is on one thread of four.
job = Job()
job.work("main/read", [100 * MS])
job[0].team("main/sweep", [400 * MS] * 4)
report = parsed("report", job.save("openmp"))
check(report.summary.efficiency, 17 / 20, 1)
check(named(report.regions, "sweep").efficiency, 1, 1)
assert "mpi" not in report.summary.efficiency and "partners" not in report

# What happens outside regions may be the work of unseen teams.
job[0].clock *= 2
assert "efficiency" not in parsed("report", job.save("outside")).summary

# Nothing is claimed for a part of a job, or where calls are known to have gone unseen.
report = parsed("report", "fixedTrue/1-0.pragmeter.json", "fixedTrue/1-1.pragmeter.json")
assert not any("efficiency" in one for one in (report.summary, *report.regions))
job = steps(2, lambda step, rank: MS)
report = parsed("report", job.save("partial", edit=lambda p: p["messages"].update(partial=True)))
assert "efficiency" not in report.summary and report.partners is None
assert all(region.messages is None for region in report.regions)

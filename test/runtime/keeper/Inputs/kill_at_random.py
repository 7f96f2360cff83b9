"""kill_at_random.py TIMES PROGRAM [LAUNCHER...]

Kills busy.c at seeded moments. Every process must leave a profile that opens, and whose calls lie
between those that it had entered and those that it had begun.
"""

import contextlib
import glob
import json
import os
import random
import signal
import struct
import subprocess
import sys
import tempfile
import time

REGIONS, PROCESSES = 4, 256
LAYOUT = struct.Struct(f"{1 + PROCESSES * (1 + 2 * REGIONS)}l")


def own_counts():
    with open("counts", "rb") as file:
        count, *rest = LAYOUT.unpack(file.read())
    pids, begun, entered = rest[:count], rest[PROCESSES:], rest[PROCESSES * (1 + REGIONS):]
    return {
        pid: [(entered[n * REGIONS + r], begun[n * REGIONS + r]) for r in range(REGIONS)]
        for n, pid in enumerate(pids) if pid
    }


def stored_calls(path):
    with open(path) as file:
        profile = json.load(file)
    calls = [0] * REGIONS
    for thread in profile["threads"]:
        for row in thread["rows"]:
            site = profile["sites"][profile["paths"][row[0]][1]]
            if not site.get("mpi"):
                calls[int(site["name"][1:])] += row[1]
    return profile["process"]["pid"], calls


def is_alive(pid):
    with contextlib.suppress(OSError), open(f"/proc/{pid}/stat") as file:
        fields = file.read().rpartition(") ")[2].split()
        return fields[0] != "Z" or fields[17] != "1"  # Its state, and its threads.
    return False


def run_and_kill(choose, program, launcher):
    with open("counts", "wb") as file:
        file.write(bytes(LAYOUT.size))
    way = choose.choice(["all", "first", "term"] + ["abort"] * bool(launcher))
    command = [*launcher, program, "counts", str(choose.choice([0, 0, 0, 1050]))]
    command += [str(choose.randrange(5))] * (way == "abort")
    settings = dict(os.environ)
    if choose.random() < 0.3:
        settings.update(PRAGMETER_OUTPUT="pragmeter-chosen", PRAGMETER_FLUSH="0.001")
    process = subprocess.Popen(command, env=settings, stdout=subprocess.PIPE,
                               stderr=subprocess.PIPE, start_new_session=True)
    process.stdout.readline()
    time.sleep(choose.uniform(0, 0.03))
    if launcher and way == "term":
        process.terminate()
    elif launcher and way != "abort":
        for pid in list(own_counts())[:2 if way == "all" else 1]:
            with contextlib.suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)
    elif way != "abort":
        send = os.kill if way == "first" else os.killpg
        send(process.pid, signal.SIGTERM if way == "term" else signal.SIGKILL)
    process.communicate(timeout=100)
    # mpirun does not wait for the ranks that it has killed.
    while any(map(is_alive, own_counts())):
        time.sleep(0.001)


def check(ranks):
    command = ["pragmeter", "report", "--format=json", *glob.glob("pragmeter-*")]
    report = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    assert not report["complete"] and report["ranks"] == ranks, report
    assert all(region["seconds"] is not None for region in report["regions"]), report
    stored = dict(map(stored_calls, glob.glob("pragmeter-*/*.json")))
    counts = own_counts()
    assert stored.keys() <= counts.keys()
    for pid, bounds in counts.items():
        calls = stored.get(pid, [0] * REGIONS)
        assert all(a <= n <= b for n, (a, b) in zip(calls, bounds)), (pid, calls, bounds)
        # At most one call of each thread is in flight.
        assert sum(b - a for a, b in bounds) <= 3, bounds


times, program, *launcher = sys.argv[1:]
for seed in range(int(times)):
    print("seed", seed, flush=True)
    with tempfile.TemporaryDirectory() as directory:
        os.chdir(directory)
        run_and_kill(random.Random(seed), program, launcher)
        check(ranks=2 if launcher else 1)
        os.chdir("/")

"""peak_memory.py PROGRAM: printing the report must add less than 2 MB to its peak memory."""

import os
import subprocess
import sys


def peak_kilobytes(report):
    settings = {**os.environ, "PRAGMETER_REPORT": report}
    process = subprocess.Popen([sys.argv[1]], env=settings, stderr=subprocess.PIPE)
    lines = sum(1 for _ in process.stderr)
    return os.wait4(process.pid, 0)[2].ru_maxrss, lines


(silent, _), (printing, lines) = peak_kilobytes("off"), peak_kilobytes("stderr")
assert lines > 60_000, lines
assert printing - silent < 2000, (silent, printing)

"""kill_at_random.py TIMES PROGRAM: each time, what the program leaves must be a valid profile."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time

times, program = int(sys.argv[1]), sys.argv[2]
moments = random.Random(1)
for _ in range(times):
    with tempfile.TemporaryDirectory() as directory:
        settings = {**os.environ, "PRAGMETER_OUTPUT": directory, "PRAGMETER_FLUSH": "0.001"}
        with subprocess.Popen([program], env=settings, stdout=subprocess.PIPE) as process:
            process.stdout.readline()
            time.sleep(moments.uniform(0, 0.01))
            process.kill()
        command = ["pragmeter", "report", "--format=json", directory]
        report = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        assert not report["complete"] and report["processes"] == 1, report
        assert any(region["path"] == ["main"] for region in report["regions"]), report

"""Builds a Fortran test with each compiler, and checks its output and its rows with FileCheck.

Other arguments go to the compilers; one written `gfortran:-Wall` goes to that compiler only.
Warnings are errors, so each test also shows that inserted code adds none.
"""

import argparse
import os
import subprocess
import sys

STRICT = {"gfortran": ["-Wall", "-Wextra", "-Werror"], "flang": ["-Werror"]}

parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
parser.add_argument("source")
parser.add_argument("scratch")
parser.add_argument("--compilers", required=True, help="the last one given counts")
parser.add_argument("--show", default="calls,iterations")
parser.add_argument("--check-prefixes", default="CHECK")
options, flags = parser.parse_known_args()

for compiler in options.compilers.split(","):
    directory = f"{options.scratch}.{compiler}"
    os.makedirs(directory, exist_ok=True)
    own = [flag.removeprefix(f"{compiler}:") for flag in flags]
    own = [flag for flag in own if flag.split(":")[0] not in STRICT]
    build = ["pragmeter-cc", compiler, *STRICT[compiler], *own, options.source, "-o", "program"]
    print(*build, file=sys.stderr)
    subprocess.run(build, cwd=directory, check=True)
    script = os.path.join(os.path.dirname(__file__), "rows.py")
    rows = [sys.executable, script, f"--show={options.show}", "./program"]
    output = subprocess.run(rows, cwd=directory, check=True, stdout=subprocess.PIPE).stdout
    check = ["FileCheck", options.source, f"--check-prefixes={options.check_prefixes}"]
    subprocess.run([*check, "--implicit-check-not=calls="], input=output, check=True)

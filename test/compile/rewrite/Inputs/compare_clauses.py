"""compare_clauses.py ROOT CLANG: builds a region for each row of Clauses.inc by every route.

Links with print_sites.o, and fails unless each route prints what the row calls for.
"""

import re
import subprocess
import sys
from pathlib import Path

root, clang = Path(sys.argv[1]), sys.argv[2]
abi = (root / "runtime/include/pragmeter/abi.h").read_text()
constants = {name: int(value) for name, value in re.findall(r"(PRAGMETER_SITE_\w+) = (\d+)", abi)}
table = (root / "sites/directive/Clauses.inc").read_text()
rows = re.findall(r"^PRAGMETER_(VALUE|FLAG)_CLAUSE\(\s*(\w+),\s*(\w+)", table, re.M)
assert 0 < len(rows) == len(re.findall(r"^PRAGMETER_", table, re.M)), "a row was not understood"

# From the clauses of a region to its flags and values: none, each alone, and all together.
cases = {"": (0, {})}
for number, (form, name, flag) in enumerate(rows, start=2):
    bit = 0 if flag == "0" else constants[flag]
    assert bit or name == "skip", f"print_sites.c prints nothing that shows '{name}'"
    if form == "VALUE":
        cases[f"{name}({number} + 0)"] = (bit, {name: number})
    else:
        cases[name] = (bit, {})
cases[" ".join(cases)] = (
    sum(bit for bit, _ in cases.values()),
    {name: value for _, values in cases.values() for name, value in values.items()},
)

body = "".join(f'#pragma meter region("r") {clauses}\n  {{}}\n' for clauses in cases)
Path("plain.cpp").write_text(f"int main() {{\n{body}}}\n")
Path("template.h").write_text(f"template <class T> void run() {{\n{body}}}\n")
Path("instance.cpp").write_text("int main() { run<int>(); }\n")
body = "".join(f'!$meter begin("r") {clauses}\ncontinue\n!$meter end\n' for clauses in cases)
Path("plain.f90").write_text(f"program main\n{body}end program\n")

routes = {
    "the plugin": f"{clang} -c plain.cpp",
    "a precompiled template": f"{clang} -c -x c++-header template.h -o template.pch && "
    f"{clang} -c -include-pch template.pch instance.cpp",
    "the C rewriter": "pragmeter-cc g++ -c plain.cpp",
    "the Fortran rewriter": "pragmeter-cc gfortran -c plain.f90",
}
failures = []
for route, command in routes.items():
    script = f"{command} -o main.o && gfortran main.o print_sites.o -lstdc++ -o main && ./main"
    lines = subprocess.check_output(script, shell=True, text=True).splitlines()
    for (clauses, (flags, values)), line in zip(cases.items(), lines, strict=True):
        wanted = [constants["PRAGMETER_SITE_BLOCK"], flags]
        wanted += [values.get(name, 0) for name in ("skip", "flops", "bytes")]
        if [int(word) for word in line.split()] != wanted:
            failures.append(f"'{clauses}' through {route} gives {line}, not {wanted}")
sys.exit("\n".join(failures) or 0)

"""Runs a command, or reads profiles, and asserts Python expressions about the JSON report.

    check.py EXPRESSION... -- COMMAND...        check.py EXPRESSION... -- --report PATH...

An expression sees `report`, and `row("outer/inner")`, whose keys are also attributes. A row's
`by_thread` lists its threads, and `count(row, event)` reads a counter. `retires(row, n, calls)`
holds if it counted n instructions, to within 50 for each call that it holds.
`share(row, KEY=VALUE...)` adds up the shares of its samples that have those values.
"""

import json
import os
import subprocess
import sys
import tempfile


class Record(dict):
    __getattr__ = dict.__getitem__


def read(paths):
    command = ["pragmeter", "report", "--format=json", "--by=thread", *paths]
    text = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
    return json.loads(text, object_hook=Record)


def measure(command):
    with tempfile.TemporaryDirectory() as directory:
        settings = {"PRAGMETER_OUTPUT": directory, "PRAGMETER_REPORT": "off"}
        subprocess.run(command, env={**os.environ, **settings}, check=True, timeout=300)
        return read([directory])


def retires(row, instructions, calls=1):
    counted = row.counters["PAPI_TOT_INS"]
    print(f"{row.get('name', 'a thread')}: {counted} for {instructions:.0f}, in {calls} calls")
    return abs(counted - instructions) <= 50 * calls


def share(row, **wanted):
    return sum(one.share for one in row.samples if wanted.items() <= one.items())


def main(arguments):
    split = arguments.index("--")
    expressions, command = arguments[:split], arguments[split + 1:]
    report = read(command[1:]) if command[0] == "--report" else measure(command)
    rows = {"/".join(region.path): region for region in report.regions}
    names = {"report": report, "row": rows.__getitem__, "count": lambda r, e: r.counters[e]}
    names.update(retires=retires, share=share)
    for expression in expressions:
        if not eval(expression, names):
            sys.exit(f"{json.dumps(report, indent=1)}\nfalse: {expression}")


if __name__ == "__main__":
    main(sys.argv[1:])

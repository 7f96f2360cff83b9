"""Runs a command, or reads profiles, and prints the JSON report as lines for FileCheck.

    rows.py [--show=FIELD,...] COMMAND...      rows.py [--show=FIELD,...] --report PATH...

A row reads `solve/sweep calls=4 iterations=40`. A FIELD is a key of a region, such as `line`,
`work.flops` or `counters.perf::PAGE-FAULTS`. The command's own output comes first.
"""

import json
import os
import subprocess
import sys
import tempfile

# These depend on the host and its load.
HOST_NOTES = ("placement: ", "sampling: ")


def report(paths):
    command = ["pragmeter", "report", "--format=json", *paths]
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def measure(command):
    with tempfile.TemporaryDirectory() as directory:
        settings = {"PRAGMETER_OUTPUT": directory, "PRAGMETER_REPORT": "off"}
        status = subprocess.run(command, env={**os.environ, **settings}).returncode
        if status:
            sys.exit(f"{command[0]} ended with status {status}")
        return report([directory])


def field(region, name):
    value = region
    for key in name.split(".", 1):
        value = None if value is None else value[key]
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return "null" if value is None else value


def main(arguments):
    fields = ["calls", "iterations"]
    if arguments[0].startswith("--show="):
        fields = arguments.pop(0).removeprefix("--show=").split(",")
    merged = report(arguments[1:]) if arguments[0] == "--report" else measure(arguments)
    for region in merged["regions"]:
        print("/".join(region["path"]), *(f"{name}={field(region, name)}" for name in fields))
    for note in merged["notes"]:
        if not note.startswith(HOST_NOTES):
            print("note:", note)
    print(f"ranks={merged['ranks']} complete={json.dumps(merged['complete'])}")


if __name__ == "__main__":
    main(sys.argv[1:])

"""Prints the structs, enumerators, types and prototypes of Pragmeter that a C file declares.

    declarations.py CLANG-ARGUMENT...
"""

import json
import re
import subprocess
import sys

# It says how many slots are in use, and grows with them.
UNPROMISED = {"PRAGMETER_WORK_COUNTS"}


def dump(option):
    command = ["clang", "-fsyntax-only", "-Xclang", option, *sys.argv[1:]]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def is_ours(name):
    return name.lower().startswith(("pragmeter_", "pw_")) and name not in UNPROMISED


def written_value(node):
    if node["kind"] == "ConstantExpr":
        return int(node["value"])
    return next((v for v in map(written_value, node.get("inner", [])) if v is not None), None)


def print_fields():
    for record in dump("-fdump-record-layouts-complete").split("*** Dumping AST Record Layout"):
        if name := re.search(r"\| (struct pragmeter_\w+)", record):
            for offset, field in re.findall(r"(\d+) \|   (.*)", record):
                print(f"{name[1]} at {offset}: {field}")


def print_declarations():
    for node in json.loads(dump("-ast-dump=json"))["inner"]:
        if node["kind"] == "EnumDecl":
            value = -1
            for member in node["inner"]:
                value = value + 1 if written_value(member) is None else written_value(member)
                if is_ours(member.get("name", "")):
                    print(f"{member['name']} = {value}")
        elif "type" in node and is_ours(node.get("name", "")):
            print(f"{node['name']}: {node['type']['qualType'].split(' __attribute__')[0]}")


print_fields()
print_declarations()

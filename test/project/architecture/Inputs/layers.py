"""usage: layers.py ROOT [BUILD]

Compares ROOT's #include lines, and the calls in BUILD's objects, with docs/architecture.md.
"""

import graphlib
import os
import re
import subprocess
import sys
from pathlib import Path

TABLE = "docs/architecture.md"
PRODUCT = "papi-wrap plugin profile report rewrite runtime sites support tools".split()
SUFFIXES = {".c", ".cpp", ".h", ".inc"}
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')
ROW = re.compile(r"\| `([^`]+)` \|.*\|(.*)\|")


def read_table():
    """Each folder, with the folders that its row names."""
    text = Path(TABLE).read_text()
    lines = text[text.index("| Folder |"):].split("\n\n")[0].splitlines()
    return {row[1]: re.findall("`([^`]+)`", row[2]) for row in map(ROW.fullmatch, lines) if row}


def reach(table, folder):
    """The folder, and all that it may use."""
    found = [folder]
    for each in found:
        found += [use for use in table.get(each, []) if use not in found]
    return found


def includes(source):
    """The project's own files that it includes, found as the build finds them."""
    for number, line in enumerate(source.read_text().splitlines(), 1):
        if match := INCLUDE.match(line):
            places = (source.parent, ".", "runtime/include")
            paths = (os.path.normpath(os.path.join(place, match[1])) for place in places)
            if header := next(filter(os.path.isfile, paths), None):
                yield number, header


def problems_of_table(table):
    for folder in table:
        if not os.path.isdir(folder):
            yield f"{TABLE}: there is no folder {folder}; remove its row"
    try:
        graphlib.TopologicalSorter(table).prepare()
    except graphlib.CycleError as error:
        cycle = " uses ".join(reversed(error.args[1]))
        yield f"{TABLE}: {cycle}; move what they share to a folder of its own"


def problems_of_code(table, sources):
    unused = {(folder, use) for folder, uses in table.items() for use in uses}
    for folder in sorted({str(source.parent) for source in sources} - set(table)):
        yield f"{TABLE}: {folder} has no row; add one"
    for source in sources:
        folder = str(source.parent)
        for number, header in includes(source):
            unused.discard((folder, os.path.dirname(header)))
            if os.path.dirname(header) not in reach(table, folder):
                yield f"{source}:{number}: {folder} may not use {header}; see {TABLE}"
    for folder, use in sorted(unused):
        yield f"{TABLE}: {folder} does not use {use}; take that out of its row"


def symbols(build):
    """For each folder, the functions and variables that its objects define, and those they use."""
    defined, used = {}, {}
    for top in PRODUCT:
        for file in Path(build, top).rglob("CMakeFiles/*.dir/**/*.o"):
            source = re.sub(r"CMakeFiles/[^/]*/|\.o$", "", str(file.relative_to(build)))
            source = os.path.normpath(source.replace("__/", "../"))
            if not os.path.isfile(source):
                continue
            listing = subprocess.check_output(["nm", "-g", "--demangle", file], text=True)
            for kind, name in re.findall(r"^.{16} ([BDRTU]) (pragmeter::.*)", listing, re.M):
                places = used if kind == "U" else defined
                places.setdefault(name, set()).add(os.path.dirname(source))
    return defined, used


def problems_of_calls(table, build):
    seams = re.findall(r"`(runtime/\S+\.h)`", Path(TABLE).read_text())
    declared = set(re.findall(r"\w+", " ".join(Path(seam).read_text() for seam in seams)))
    defined, used = symbols(build)
    if not used:
        yield f"{build} holds no objects; mend the way that this test looks"
    for symbol, callers in sorted(used.items()):
        name, homes = re.match(r"[\w:]+", symbol)[0], defined.get(symbol, set())
        for folder in sorted(callers):
            goes_up = homes and not homes & set(reach(table, folder))
            if goes_up and name.split("::")[-1] not in declared:
                yield f"{folder} may not call {name} of {min(homes)}; see {TABLE}"


os.chdir(sys.argv[1])
table = read_table()
files = (file for top in PRODUCT for file in Path(top).rglob("*"))
sources = sorted(file for file in files if file.suffix in SUFFIXES)
problems = [*problems_of_table(table), *problems_of_code(table, sources)]
problems += problems_of_calls(table, sys.argv[2]) if sys.argv[2:] else []
print("\n".join(problems) or f"{len(sources)} files in {len(table)} folders follow the table")
sys.exit(bool(problems))

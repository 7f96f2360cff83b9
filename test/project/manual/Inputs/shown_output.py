"""Compares the output that a page shows with the real one, in all that no clock decides.

Shown lines and tables must come in that order; the real output may have more between them.
A shown table has all the real one's rows, but may leave columns out.
"""

import re
from dataclasses import dataclass

DURATION = re.compile(r"~?[\d.,]+ (ns|us|ms|s)\b")
# Columns, and the metrics that head the tables of `pragmeter diff`.
TIMED = {"Time", "Error", "Share", "Self", "Mean", "Min", "Max", "ns/iter", "GFLOP/s", "GB/s",
         "seconds", "self_seconds", "share"}
TIMED_FOOTNOTES = ("~ Estimated", "* Distorted")


@dataclass
class Table:
    title: str
    names: list
    columns: dict


def is_rule(line):
    return re.fullmatch(r"-+(  -+)+", line)


def read_table(heading, rule, rows):
    spans = [dashes.span() for dashes in re.finditer("-+", rule)]
    (title, *names), *others = ([line[a:b] for line in [heading, *rows]] for a, b in spans)
    # Indentation is nesting. Whether `*` marks a region as distorted depends on its time.
    return Table(title.strip(), [name.rstrip(" *") for name in names],
                 {cells[0].strip(): [cell.strip() for cell in cells[1:]] for cells in others})


def read(lines):
    lines, parts = [line.rstrip() for line in lines] + [""], []
    while lines:
        if len(lines) > 1 and is_rule(lines[1]):
            end = lines.index("")
            parts.append(read_table(lines[0], lines[1], [x for x in lines[2:end] if x != "..."]))
            del lines[:end]
        elif (line := lines.pop(0)) not in ("", "...") and not line.startswith(TIMED_FOOTNOTES):
            parts.append(DURATION.sub("TIME", line))
    return parts


def table_differences(shown, real):
    if shown.names != real.names:
        yield f"table {shown.title} has the rows {real.names}, not {shown.names}"
    elif shown.title not in TIMED:
        for heading, cells in shown.columns.items():
            if heading not in TIMED and real.columns.get(heading) != cells:
                yield f"column {heading} is {real.columns.get(heading)}, not {cells}"


def differences(shown_lines, real_lines):
    remaining = iter(read(real_lines))
    for shown in read(shown_lines):
        if isinstance(shown, str):
            if shown not in remaining:
                yield f"there is no line '{shown}'"
                return
            continue
        real = next((x for x in remaining if isinstance(x, Table) and x.title == shown.title), None)
        if not real:
            yield f"there is no table {shown.title}"
            return
        yield from table_differences(shown, real)

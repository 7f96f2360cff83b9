"""csv_is_json.py CSV JSON: each metric of the first is the figure of that name in the second."""

import csv
import json
import math
import sys

rows = list(csv.DictReader(open(sys.argv[1])))
regions = json.load(open(sys.argv[2]))["regions"]
assert len(rows) == len(regions) > 0
for row, region in zip(rows, regions):
    figures = dict(region)
    for group in ("work", "counters", "derived", "imbalance", "device"):
        figures.update({k: v for k, v in (region.get(group) or {}).items() if k not in region})
    for name, cell in list(row.items())[5:-2]:
        if name == "flops_per_byte":  # The JSON has it only with a roofline.
            continue
        figure = figures.get(name)
        assert cell == "" if figure is None else math.isclose(float(cell), figure), (name, cell)

"""csv_is_json.py CSV JSON: each metric of the first is that figure of the second."""

import csv
import json
import math
import sys

# Those that the JSON has only with a roofline, or in other terms.
ELSEWHERE = ("flops_per_byte", "relative_error", "rank_wait_seconds", "counted_")


def figures_of(region):
    figures = dict(region)
    for group in ("work", "counters", "derived", "imbalance", "device"):
        figures.update({k: v for k, v in (region.get(group) or {}).items() if k not in region})
    ranks = region.get("busy_over_ranks") or region["over_ranks"] or {}
    figures.update({f"rank_{key}": value for key, value in ranks.items()})
    figures.update({f"roofline_{key}": value for key, value in region.get("roofline", {}).items()})
    for key, value in (figures.get("account") or {}).items():
        figures[f"account_{key.removesuffix('_seconds')}_seconds"] = value
    efficiency = region.get("efficiency") or {}
    figures.update({f"{key}_efficiency": value for key, value in efficiency.items()})
    figures["load_balance"] = efficiency.get("load_balance")
    figures["openmp_efficiency"] = (efficiency.get("openmp") or {}).get("parallel")
    renamed = {"thread_count": "threads", "rank_count": "rank_ranks",
               "slowest_rank": "rank_slowest_rank", "gpu_utilisation": "utilisation"}
    return figures | {name: figures.get(key) for name, key in renamed.items()}


rows = list(csv.DictReader(open(sys.argv[1])))
report = json.load(open(sys.argv[2]))
regions = report["regions"]
assert len(rows) == len(regions) > 0
for row, region in zip(rows, regions):
    figures = figures_of(region) | (report.get("summary", {}) if row["depth"] == "0" else {})
    for name, cell in list(row.items())[5:-2]:
        if not name.startswith(ELSEWHERE):
            figure = figures.get(name)
            assert cell == "" if figure is None else math.isclose(float(cell), figure), (name, cell)

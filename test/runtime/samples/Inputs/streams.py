"""Checks what the profile of loops.c holds about its two arrays."""

import json
import sys

loops = json.load(open(sys.argv[1]))["hot_code"]["loops"]
print(loops)
across, small = (
    next(loop for loop in loops if loop["function"] == name)["streams"][0]
    for name in ("across", "small")
)
assert (across["stride"], across["used"], across["line"]) == (16384, 8, 23)
assert 25e6 < across["footprint"] < 42e6
assert small["stride"] == 8 and small["footprint"] < 6000

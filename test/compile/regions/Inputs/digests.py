"""digests.py DIRECTORY: prints each site of the profiles, and whether its digest is its file's."""

import json
import sys
from pathlib import Path


def digest(file):
    value = 0xCBF29CE484222325
    for byte in Path(file).read_bytes():
        value = (value ^ byte) * 0x100000001B3 % 2**64
    return f"{value:016x}"


for profile in Path(sys.argv[1]).glob("*.pragmeter.json"):
    for site in json.loads(profile.read_text())["sites"]:
        if "digest" in site:
            print(site["name"], "matches" if site["digest"] == digest(site["file"]) else "differs")
        else:
            print(site["name"], "has none")

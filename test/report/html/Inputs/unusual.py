import json
import os
import re
import subprocess
import time
from pathlib import Path

from browser import Browser
from make_profile import SAMPLE, page_of, report, site


def sources(page):
    Path("src").mkdir()
    for name in ("src/moved.c", "short.c", "edited.F90"):
        Path(name).write_text("text\n")
    os.utime("edited.F90", (time.time() + 100,) * 2)
    Path("diary.txt").write_text("not for the page\n")
    Path("link.c").symlink_to("diary.txt")
    Path("huge.c").write_text("\n" * 2_000_001)
    os.mkfifo("pipe.c")
    cases = [
        ("absent.c", 1, "was not found; run 'pragmeter report' in the directory", []),
        (f"{Path.cwd()}/old/src/moved.c", 1, "is not there; this is ./src/moved.c", ["text"]),
        ("short.c", 9, "it has no line 9", []),
        ("edited.F90", 1, "is newer than the profile", ["text"]),
        ("diary.txt", 1, "not named like", []),
        ("link.c", 1, "not named like", []),
        ("huge.c", 1, "larger than 2 MB", []),
        ("pipe.c", 1, "not a regular file", []),
    ]
    made = page_of([site("region", file, line) for file, line, *_ in cases])
    assert "not for the page" not in made.read_text()
    page.open(made)
    assert page.texts("#note-list li")[0].startswith("absent.c was not found")
    page.click(".row")
    for file, _, note, lines in cases:
        (shown,) = page.texts("#source-notes p")
        assert note in shown and page.texts(".code") == lines, (file, shown)
        page.press("ArrowDown")


def empty(page):
    page.open(page_of([], notes=["a note"]))
    assert page.texts("#empty")[0].startswith("No region was entered")
    assert page.texts("h2") == ["Notes"]


def cells(page):
    return page.texts(".row.selected > *")[1:]


def figures(page):
    """The script formats as the tables do, and never shows 0 for what was not measured."""
    table = subprocess.check_output(["pragmeter", "report", SAMPLE.parent], text=True)
    lines = [re.split(r"  +", line.strip())[1:] for line in table.splitlines() if " sweep " in line]
    page.open(report(SAMPLE.parent))
    assert page.texts("#incomplete") == []
    page.click(".row bdi", "sweep")
    timing, work, counters, threads, ranks = lines
    assert cells(page) == timing[:-1]
    del threads[1]
    groups = {"Work": work, "Counters": counters, "Threads": threads, "Ranks": ranks}
    for group, expected in groups.items():
        page.click("#tree-groups button", group)
        assert cells(page)[:len(expected)] == expected, (cells(page), expected)
    assert counters[-1] == "-"
    assert "pragmeter peaks" in page.texts("#roofline-note")[0]

    page.open(report(SAMPLE))
    assert page.texts("#incomplete") and page.texts("#headline")[0].startswith("1 of 2 ranks")


def estimates(page):
    page_of([site("sampled")])
    made = Path("made.pragmeter.json")
    profile = json.loads(made.read_text())
    row = profile["threads"][0]["rows"][0]
    row[1] = 1000
    row.append({"untimed": 900, "error_ns": 2_500_000})
    made.write_text(json.dumps(profile))
    page.open(report(made))
    assert cells(page)[:2] == ["1,000", "~250 ms"], cells(page)


def deep(page):
    depth = 60
    page.open(page_of([site(f"level {n}") for n in range(depth)], list(range(-1, depth - 1))))
    page.press("/", *"level 59", "Enter")
    assert page.texts(".ice.selected")[0].startswith("level 59")
    assert page.texts(".row.selected .hint")[0] == "[60] "
    page.click(".ice", "level 57", times=2)
    assert page.texts(".ice:not(.outer)")[0].startswith("level 57")


def many(page):
    count = 10_000
    sites = [site(f"region {index}") for index in range(count)]
    for parents in ([index // 4 - 1 for index in range(count)], [-1] * count):
        page.open(page_of(sites, parents))
        page.press("/", *"region 9876", "Enter")
        assert page.texts("#details h2") == page.texts(".row.selected bdi") == ["region 9876"]
        assert len(page.texts(".ice.selected")) == 1
        page.press("/", "Escape", "Enter", "End")
        assert page.evaluate("document.querySelector('.row.selected').ariaRowIndex") == "10001"
        assert page.texts(".ice.crowd")
        assert page.evaluate("document.querySelectorAll('*').length") < 3000


with Browser() as browser:
    for case in (sources, empty, figures, estimates, deep, many):
        case(browser)
        assert browser.problems == [], (case, browser.problems)

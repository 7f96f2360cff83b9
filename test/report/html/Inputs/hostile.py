from pathlib import Path

from browser import Browser
from make_profile import page_of, site

# If any became markup, the page would log, have a new element, or lose its data.
MARKUP = [
    "</script><script>console.error(1)</script>",
    "<!--<script>",
    '<img src=absent.png onerror="console.error(2)">',
    "\"'><u>&amp;&lt;</u>",
    "</style></title></svg><u>",
    "@DATA@ @SCRIPT@ ${1} $& \\u003c",
    "__proto__",
    "=1+1, 名前 \U0001f525",
]
CONTROLS = {"a\nb\x1b[31m\0": "a\\nb\\x1b[31m\\x00", "\u202eflipped": "\\u202eflipped"}
LONG = "long" * 2500
FILE = "<u onclick='x'>&amp;.c"

names = [*MARKUP, *CONTROLS, LONG]
Path(FILE).write_bytes("\r\n".join(MARKUP).encode() + b"\n\tx\xff\0\x1b\n" + b"y" * 100_000)
sites = [site(name, FILE, function=name) for name in names]
hostile = page_of(sites, program=MARKUP[0], notes=MARKUP, events=MARKUP[2:4])

with Browser() as page:
    page.open(hostile)
    assert page.texts("h1") == [MARKUP[0]] and page.texts("#note-list li")[:len(MARKUP)] == MARKUP
    assert page.texts("#source-file option") == [FILE]
    assert page.texts(".code")[:-1] == [*MARKUP, "\tx\ufffd\\x00\\x1b"]
    page.click("#tree-groups button", "Counters")
    assert page.texts("#tree-head button")[2] == MARKUP[3]
    page.click(".row")
    for name in names:
        assert page.texts("#details h2") == [CONTROLS.get(name, name)]
        assert page.evaluate("document.querySelectorAll('u, img').length") == 0
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
        page.press("ArrowDown")
    assert page.texts(".row bdi")[:len(MARKUP)] == MARKUP
    assert page.evaluate("document.scripts.length") == 2
    page.press("/", *"${1}")
    assert page.texts(".row bdi") == [MARKUP[5]]
    assert page.problems == [], page.problems

    # The watch itself works: it sees an error, and a local file that the page's policy refuses.
    page.evaluate("console.error('seen')")
    page.evaluate("fetch('absent.txt').catch(() => {})")
    page.evaluate("new Promise(requestAnimationFrame)")
    assert "seen" in page.problems[0] and "Content Security Policy" in page.problems[1]

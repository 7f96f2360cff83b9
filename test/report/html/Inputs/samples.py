import json
from pathlib import Path

from browser import Browser
from make_profile import page_of, report, site

Path("a.c").write_text("void step(void) {\n  x = norm(y);\n}\n")
page_of([site("step", "a.c")])
made = Path("made.pragmeter.json")
profile = json.loads(made.read_text())
profile["samples"] = {
    "period_ns": 1000000,
    "program": "solver",
    "places": [["solver", "step", "norm", "a.c", 2], ["libblas.so", "<b>dgemm</b>", "", "", 0]],
    "paths": [[0, 0, 50000000, 0, 0, 8000000, [0, 50, 1, 150]]],
}
made.write_text(json.dumps(profile))

with Browser() as page:
    page.open(report(made))
    (line,) = page.texts(".line:has(.sampled)")
    assert "~50.0 ms" in line and "norm(y)" in line, line
    assert page.texts(".ice.part") == ["[blocked]", "<b>dgemm</b>", "norm"]
    details = page.texts("#details")[0]
    assert "norm a.c:2" in details and "75.0% \u00b16.1%" in details, details
    assert "~8.00 MB" in details, details
    assert page.problems == [], page.problems

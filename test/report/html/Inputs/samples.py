import json
from pathlib import Path

from browser import Browser
from case_html import digest_of
from make_profile import page_of, report, site

Path("a.c").write_text("void step(void) {\n  x = norm(y);\n}\n")
Path("hot.c").write_text("\n" * 80 + "return hot(x);\n")
page_of([{**site("step", "a.c"), "digest": digest_of(Path("a.c").read_text())}])
made = Path("made.pragmeter.json")
profile = json.loads(made.read_text())
profile["samples"] = {
    "period_ns": 1000000,
    "program": "solver",
    # Debug information may name a file in another way than its sites do.
    "places": [["solver", "step", "norm", str(Path("a.c").resolve()), 2],
               ["libblas.so", "<b>dgemm</b>", "", "gemm.c", 9], ["solver", "hot", "", "hot.c", 81]],
    "paths": [[0, 0, 50000000, 0, 0, 8000000, [0, 50, 1, 120, 2, 30]]],
}
made.write_text(json.dumps(profile))

with Browser() as page:
    page.open(report(made))
    (line,) = page.texts(".line:has(.sampled)")
    assert "~50.0 ms" in line and "norm(y)" in line, line
    assert page.texts(".ice.part")[:3] == ["[blocked]", "<b>dgemm</b>", "norm"]
    details = page.texts("#details")[0]
    assert "norm a.c:2" in details and "60.0% \u00b16.9%" in details, details
    assert "~8.00 MB" in details, details

    # A hot file needs no region, and nobody misses the source of a library.
    assert page.texts("#source-file option") == ["a.c", "hot.c"]
    page.click("#details a", "hot.c:81")
    (line,) = page.texts(".line.sought")
    assert "~30.0 ms" in line and "hot(x)" in line, line
    assert page.problems == [], page.problems

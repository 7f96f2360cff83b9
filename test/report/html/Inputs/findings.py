from pathlib import Path

from browser import Browser

with Browser() as page:
    page.open(Path("page.html"))
    assert "0.3f" in page.texts(".site.selected")[0]
    (line,) = page.texts(".line:has(+ .line .remark)")
    assert "0.3 * flux[i]" in line and "0.3f" in page.texts(".remark")[0]

    page.open(Path("partial.html"))
    page.click("#tree-groups button", "Work")
    cells = dict(zip(page.texts("#tree-head button"), page.texts(".row > *")))
    assert cells["FLOPs"] == ">100 FLOP" and cells["GFLOP/s"].startswith(">"), cells
    assert page.problems == [], page.problems

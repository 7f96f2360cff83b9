from pathlib import Path

from browser import Browser

with Browser() as page:
    page.open(Path("page.html"))
    assert page.texts(".selected .badge") == ["hidden FP64"]
    assert "0.3f" in page.texts(".verdict.selected")[0]
    (line,) = page.texts(".line:has(.remark)")
    assert "0.3 * flux[i]" in line and "0.3f" in line
    assert page.problems == [], page.problems

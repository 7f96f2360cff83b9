import json
from pathlib import Path

from browser import Browser

regions = json.loads(Path("report.json").read_text())["regions"]
(copying,) = [region["device"] for region in regions if region["name"] == "copying"]

with Browser() as page:
    page.open(Path("page.html"))
    page.click("#account bdi", "copying")
    assert page.texts("#details h2") == page.texts(".row.selected bdi") == ["copying"]
    assert copying["verdict"] in page.texts("#account .selected")[0]

    page.click("#account-scaled")
    drawn = dict(page.evaluate("""[...document.querySelectorAll("#account .selected .track > *")]
        .map(part => [part.title.split(":")[0], part.getBoundingClientRect().width /
                                                part.parentNode.getBoundingClientRect().width])"""))
    account = copying["account"]
    assert abs(sum(drawn.values()) - 1) < 0.01
    for part in ("Kernels", "Transfers"):
        assert abs(drawn[part] - account[part.lower()] / account["seconds"]) < 0.01, drawn

    # One target construct is reached along three call paths, and its line steps through them.
    page.click(".row bdi", "step")
    assert page.texts(".line.selected .which")[0].endswith("/3")
    page.click(".line.selected")
    seen = set()
    for _ in range(3):
        page.press("Enter")
        seen.add(page.evaluate("document.querySelector('.row.selected').id"))
    assert len(seen) == 3
    assert page.problems == [], page.problems

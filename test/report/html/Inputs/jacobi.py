import json
from pathlib import Path

from browser import Browser

report = json.loads(Path("report.json").read_text())
regions = {region["name"]: region for region in report["regions"]}
entered = ["setup", "solve", "exchange", "sweep", "reduce"]

with Browser() as page:
    def names(selector):
        return [name.removesuffix(" *") for name in page.texts(selector)]

    def selection():
        """The region's name, once all the views that always have it agree."""
        (name,) = page.texts("#details h2")
        index = str(entered.index(name))
        marked = "[...document.querySelectorAll('.selected')].map(node => node.dataset.region)"
        assert set(page.evaluate(marked)) == {index}
        for view in ("hot", "tree", "icicle", "ranks", "source"):
            assert len(page.texts(f"#{view} .selected")) == 1, view
        assert page.texts(".line.selected .number") == [str(regions[name]["line"])]
        return name

    def rows():
        return names(".row bdi")

    page.open(Path("page.html"))
    views = ["Summary", "Hot sites", "Regions", "Icicle", "Roofline", "Imbalance", "Source"]
    assert [view for view in page.texts("nav a") if view in views] == views
    hot = report["hotspots"]
    assert page.texts(".badge") == [h["explanation"]["limit"] for h in hot if h.get("explanation")]
    assert names("#hot bdi") == [site["name"] for site in hot][:8] and selection() == hot[0]["name"]
    assert rows() == entered

    # A click in any view selects everywhere.
    page.click(".row bdi", "setup")
    assert selection() == "setup"
    # On a busy machine a box can be too narrow for its label, or for the mouse.
    page.click(".row bdi", "solve")
    page.evaluate("document.getElementById('icicle-chart').focus()")
    page.press("Enter")
    page.click(".row bdi", "sweep")
    page.click(".ice", "solve")
    assert selection() == "solve"
    page.click("#zoom-out")
    page.click("#rank-bars bdi", "exchange")
    assert selection() == "exchange"
    page.click("#hot bdi", "sweep")
    assert selection() == "sweep"
    source = Path(regions["sweep"]["file"]).read_text().splitlines()
    assert page.texts(".line.selected .code") == [source[regions["sweep"]["line"] - 1]]
    assert page.texts(".line.selected .margin")[:3] == page.texts(".row.selected > *")[1:4]
    assert page.texts(".line.selected .margin")[0] == f"{regions['sweep']['calls']:,}"
    assert page.texts("#members .bar .name") == [
        f"rank {rank} thread {thread}" for rank in (0, 1) for thread in (0, 1)
    ]
    # Four threads get the ceilings of all four cores.
    assert {"memory 160 GB/s", "compute 800 GFLOP/s"} <= set(page.texts("#roofline .label"))
    page.click(".row bdi", "setup")
    page.click("circle:last-of-type")
    assert selection() in ("solve", "sweep") and len(page.texts("circle.selected")) == 1

    # Sorting keeps the tree: largest first, smallest first, and as entered.
    inner = sorted(entered[2:], key=lambda name: -regions[name]["seconds"])
    for expected in (inner, inner[::-1], entered[2:]):
        page.click("#tree-head button", "Time")
        solve = rows().index("solve")
        assert rows()[solve + 1:solve + 4] == expected
    page.click("#flat")
    page.click("#tree-head button", "Region")
    assert rows() == sorted(entered)
    page.click("#tree-groups button", "Work")
    for _ in range(2):
        page.click("#tree-head button", "FLOPs")
        assert set(rows()[:2]) == {"solve", "sweep"}, "what was not measured comes last"
    page.click("#tree-head button", "FLOPs")
    page.click("#flat")

    # From here on, only the keyboard.
    page.press("/", *"SWE")
    assert rows() == ["solve", "sweep"] and page.texts("#tree-count") == ["1 of 5 call paths"]
    page.press("Enter")
    assert selection() == "sweep"
    page.press("/", *"no such")
    assert rows() == []
    page.press("Escape")
    assert rows() == entered
    page.press("Enter", "ArrowDown")
    assert selection() == "solve"
    page.press("ArrowLeft")
    assert rows() == ["setup", "solve"]
    page.press("ArrowRight", "ArrowRight")
    assert selection() == "exchange"

    def tab_to(view):
        for _ in range(30):
            page.press("Tab")
            if page.evaluate("document.activeElement.id") == view:
                return
        raise AssertionError(f"Tab does not reach {view}")

    tab_to("icicle-chart")
    page.press("ArrowRight", "Enter")
    assert selection() == "sweep"
    assert page.evaluate("document.querySelector('.ice.selected').style.width") == "100%"
    page.press("Escape")
    assert page.evaluate("document.querySelector('.ice.selected').style.width") != "100%"
    tab_to("source-text")
    page.press("n")
    assert selection() == "solve"

    background = "getComputedStyle(document.body).backgroundColor"
    light = page.evaluate(background)
    page.click("#theme")
    dark = page.evaluate(background)
    assert dark != light
    scheme = {"name": "prefers-color-scheme", "value": "dark"}
    page.call("Emulation.setEmulatedMedia", features=[scheme])
    page.open(Path("page.html"))
    assert page.evaluate(background) == dark

    page.resize(420, 800)
    assert page.evaluate("document.documentElement.scrollWidth") <= 420
    assert page.problems == [], page.problems

from itertools import combinations

from browser import Browser
from made_codes import FILES, hydro, ring


def loop(n):
    return f"advection_momentum_kernel_{n}: loop at {FILES[0]}:{10 * n + 3}"


def selection(page):
    return page.texts("#details h2")[0]


def pick(page, name):
    page.press("/", *name, "Enter", "/", "Escape")


def centre(box):
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def is_in_sight(page, selector):
    """In the window, and under nothing else."""
    (box,) = page.boxes(selector)
    at = f"document.elementFromPoint({box['x'] + 5}, {centre(box)[1]})"
    return page.evaluate(f"document.querySelector('{selector}').contains({at})")


def hot_sites(page):
    names = page.texts("#hot bdi")
    assert names[:2] == ["shared", loop(0)] and len(set(names)) == len(names), names
    assert {"twin in a/", "twin in b/"} <= set(names)
    assert [own.split()[0] for own in page.texts("#hot .own")[:5]] == "240 133 110 110 100".split()
    assert selection(page) == "shared" and page.texts("#hot .selected a")[1] == "4 paths"
    # Any of its call paths stands for a site.
    page.click("#detail-groups button", "driver_2")
    assert page.texts("#hot .selected bdi") == ["shared"]
    page.click(".site:nth-child(2) a", "tree")
    assert selection(page) == loop(0) and is_in_sight(page, ".row.selected")
    page.click(".site:nth-child(2) a", "source")
    assert is_in_sight(page, ".line.selected")
    assert sorted(remark[2:] for remark in page.texts(".remark")) == [
        "about copy; mend it", "about promotion; mend it", "about stride; mend it",
        "loop not vectorised: about not_vectorised; mend it"]


def reloads(page):
    for n, links in enumerate(["#detail-head a", "nav a[href$=icicle]", "nav a[href$=source]", ""]):
        pick(page, f"kernel_{20 + n}: loop")
        if links:
            page.click(links)
        page.load()
        assert selection(page) == loop(20 + n), (links, selection(page))
    page.click("#hot a", "4 paths")
    page.evaluate("new Promise(done => { onhashchange = done; history.back(); })")
    assert selection(page) == loop(23)


def source_link(page):
    pick(page, "kernel_30: loop")
    for _ in range(2):
        page.evaluate("document.getElementById('source-file').focus()")
        page.press("Home")
        assert page.texts(".code")[0].startswith("! driver.f90")
        page.click("#detail-head a")
        assert page.texts(".line.selected .code") == [f"! {FILES[0]} line 303"]
        assert is_in_sight(page, ".line.selected")


def roofline(page):
    page.click("nav a", "Roofline")
    titles = [title.split("\n")[0] for title in page.texts("circle title")]
    assert len(titles) == 30 and all("loop" in title for title in titles), "no wrappers"
    dots = [centre(box) for box in page.boxes("circle")]
    for n, dot in enumerate(dots):
        page.click_at(*dot)
        assert selection(page) == loop(n)
        labels = page.boxes("#roofline .label")
        assert len(labels) > 7
        for a, b in combinations(labels + page.boxes("circle")[:1], 2):
            assert (a["right"] <= b["left"] or b["right"] <= a["left"]
                    or a["bottom"] <= b["top"] + 1 or b["bottom"] <= a["top"] + 1), (n, a, b)
    # The outlier lies seven decades out, and the axes do not follow it.
    assert [loop(14)[-12:] in title for title in page.texts("circle.beyond title")] == [True]
    ticks = [float(text) for text in page.texts("svg text:not(.label)")[:-2]]
    assert min(ticks) >= 0.01, ticks
    pick(page, "driver_7")
    assert len(page.texts("circle.selected")) == 1, "a wrapper is drawn once it is selected"


def names(page):
    cut = """[...document.querySelectorAll('.row bdi > :first-child')]
        .filter(node => node.scrollWidth > node.clientWidth).length"""
    assert page.texts("#tree-head button")[-1] == "Error"
    for width, toggles in ((1400, 2), (1100, 1), (800, 0)):
        page.resize(width, 800)
        page.evaluate("new Promise(requestAnimationFrame)")
        for _ in range(toggles):
            assert page.evaluate(cut) == 0, width
            page.click("#flat")
    # Where one must be cut, it keeps its line, and the first columns stay.
    assert page.evaluate(cut) > 0
    (grid,), heads = page.boxes("#tree-grid"), page.boxes("#tree-head > *")
    assert heads[4]["right"] <= grid["right"] < heads[-1]["left"]
    assert all(tail["right"] <= heads[0]["right"] for tail in page.boxes(".row bdi > :last-child"))


def selection_in_sight(page):
    page.click("nav a", "Regions")
    pick(page, "kernel_25: loop")
    assert is_in_sight(page, ".row.selected")
    by_self, by_name = "[data-key=self_seconds] button", "[data-key=name] button"
    for target in ("#flat", by_self, by_self, by_self, "#flat", by_name, "#flat", by_self):
        page.click_at(*centre(page.boxes(target)[0]))
        assert is_in_sight(page, ".row.selected"), target
    assert page.texts(".row bdi")[0] == loop(0) and is_in_sight(page, ".row:first-child")


def nothing_shifts(page):
    for view, items in (("Regions", "#tree .row"), ("Source", ".line[data-region]")):
        pick(page, "kernel_20: loop")
        page.click("nav a", view)
        scroller = page.boxes("#tree-grid" if view == "Regions" else "#source-text")[0]
        # The last is cut by the edge of its list.
        for box in page.boxes(items):
            if scroller["top"] + 24 < box["top"] < scroller["bottom"] - 3:
                before = page.boxes(".rows")[view == "Source"]
                page.click_at(box["x"] + 200, box["top"] + 2)
                assert page.boxes(".rows")[view == "Source"] == before
                (picked,) = page.boxes(f"{items}.selected")
                assert picked["top"] <= box["top"] + 2 < picked["bottom"]
    # Folding the last branch shortens the list.
    pick(page, "driver_39")
    page.click("nav a", "Regions")
    (twisty,) = page.boxes(".row.selected .twisty")
    page.click_at(*centre(twisty))
    assert page.boxes(".row.selected[aria-expanded=false] .twisty") == [twisty]


def narrow(page):
    page.resize(800, 700)
    page.click("nav a", "Regions")
    page.press("End")
    for selector in ("#details h2", "#detail-groups div:first-child dt:first-child",
                     ".row.selected"):
        assert is_in_sight(page, selector), selector
    page.click("#fold-details")
    assert page.boxes("#details")[0]["height"] < 50 and is_in_sight(page, "#details h2")
    assert page.evaluate("document.documentElement.scrollWidth") <= 800


def panel(page):
    return {group: dict(rows) for group, rows in page.evaluate("""
        [...document.querySelectorAll('#detail-groups > *')].map(group => [
            group.firstChild.textContent, [...group.querySelectorAll('dt')].map(
                term => [term.textContent, term.nextSibling.textContent])])""")}


def point_at(page, row, column, bins):
    (box,) = page.boxes("#partner-cells")
    page.click_at(box["x"] + box["width"] * (column + 0.5) / bins,
                  box["y"] + box["height"] * (row + 0.5) / bins)
    return page.texts("#partner-cell")[0]


def summary(page):
    assert page.texts("nav a")[:2] == ["Summary", "Hot sites"]
    assert page.texts("#parts .legend > *") == ["computing 62.4%", "MPI 37.6%"]
    computing, mpi = page.boxes("#parts .track > *")
    assert abs(computing["width"] / mpi["width"] - 625 / 376) < 0.01
    facts = dict(zip(page.texts("#facts dt"), page.texts("#facts dd")))
    assert "62.5%" in facts["Efficiency"] and facts["Built"].endswith("-O0 <u>"), facts
    assert "-O0" in page.texts("#spoilers .warning")[0]
    assert "mpi-wait" in page.texts(".badge")
    assert "evenly" in "".join(page.texts("#changes li")) and page.texts("#changes b")[0][-1] == "%"
    page.click(".row bdi", "step")
    (change,) = [n for n, text in enumerate(page.texts("#changes li"), 1) if "Sendrecv" in text]
    page.click(f"#changes li:nth-child({change}) a:last-of-type", "tree")
    assert selection(page) == "MPI_Sendrecv" and is_in_sight(page, ".row.selected")


def few_ranks(page):
    page.click(".row bdi", "work")
    assert "MPI" not in panel(page)
    page.click(".row bdi", "step")
    groups = panel(page)
    assert "leave out waiting" in page.texts("#detail-groups")[0]
    assert [groups["Ranks"][key] for key in ("Mean", "Mean wait")] == ["625 ms", "376 ms"]
    assert groups["MPI"]["Sent"] == groups["MPI"]["Received"] == "1.00 MB"
    assert groups["Efficiency"]["Load balance"] == "62.5%"
    page.click(".row bdi", "MPI_Sendrecv")
    assert "With waiting" in page.texts("#detail-groups")[0]
    assert panel(page)["MPI calls by size"] == {
        "2.05 kB to 4.09 kB": "100", "4.10 kB to 8.19 kB": "300"}

    page.click("nav a", "MPI partners")
    assert point_at(page, 1, 2, 4) == "From rank 1, to rank 2: 200 kB in 100 messages"
    page.press("ArrowDown", "ArrowLeft")
    assert page.texts("#partner-cell") == ["From rank 2, to rank 1: nothing"]
    assert page.texts("#partner-pairs > *")[:3] == ["rank 3 to 0", "400 kB", "100 messages"]
    inks = page.evaluate("""{
        const {data} = document.getElementById('partner-cells').getContext('2d')
            .getImageData(0, 0, 384, 384);
        [[0, 1], [1, 2], [3, 0], [1, 0]].map(
            ([row, column]) => data[4 * (384 * (96 * row + 48) + 96 * column + 48) + 3]); }""")
    assert 0 == inks[3] < inks[0] < inks[1] < inks[2], inks


def views_above_grow(page):
    """A region beyond the first ten adds a bar to Imbalance, which lies above the source."""
    page.click(".row bdi", "work")
    page.click("nav a", "Source")
    page.evaluate("document.body.style.overflowAnchor = 'none'")  # Not every browser has it.
    before, lines = page.boxes("#source-text"), page.boxes(".line[data-region]")
    for line, bars in ((lines[-1], 11), (lines[0], 10)):
        page.click_at(*centre(line))
        assert len(page.texts("#rank-bars [data-region]")) == bars
        assert abs(page.boxes("#source-text")[0]["top"] - before[0]["top"]) < 1


def many_ranks(page):
    page.open(ring(131, "--by=rank"))
    page.click("nav a", "MPI partners")
    assert point_at(page, 0, 0, 66) == "From ranks 0 to 1, to ranks 0 to 1: 100 kB in 100 messages"
    assert point_at(page, 65, 0, 66) == "From rank 130, to ranks 0 to 1: 13.1 MB in 100 messages"
    page.click(".row bdi", "work")
    members = page.texts("#members .bar .name")
    assert len(members) == 32 and members[0] == "rank 0", members
    assert page.texts("#members h3")[0].endswith("least busy of 131")


with Browser() as browser:
    made = hydro()
    for case in (hot_sites, reloads, source_link, roofline, names, selection_in_sight,
                 nothing_shifts, narrow):
        browser.resize(1400, 800)
        browser.open(made)
        case(browser)
    browser.resize(1400, 800)
    browser.open(ring(4))
    for case in (summary, few_ranks, views_above_grow, many_ranks):
        case(browser)
    assert browser.problems == [], browser.problems

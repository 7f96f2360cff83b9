"""Building the HTML report of 10,000 call paths beside the table, and using it in Chromium."""

import json
from statistics import median
from typing import Iterator

import harness
from browser import Browser
from case_merge import compact, write_job
from harness import Argument, Context, Result, interleave, seconds

PATHS = 10_000

# Each is run many times, with `turn` counting up.
ACTIONS = {
    "select a region": "document.querySelectorAll('#hot .site')[turn % 8].click()",
    "sort": "document.querySelector('[data-key=self_seconds] button').click()",
    "search": """const box = document.getElementById('search');
                 box.value = ['r', 'region 1', ''][turn % 3];
                 box.dispatchEvent(new Event('input'))""",
}


def milliseconds(page: Browser, action: str, turn: int) -> float:
    """Until the frame that shows the result has been drawn."""
    script = f"""(async turn => {{
        const start = performance.now();
        {action};
        await new Promise(done => requestAnimationFrame(() => setTimeout(done)));
        return performance.now() - start; }})({turn})"""
    return float(page.evaluate(script))


def digest_of(text: str) -> str:
    """FNV-1a, by which the page knows a source file."""
    digest = 0xCBF29CE484222325
    for byte in text.encode():
        digest = (digest ^ byte) * 0x100000001B3 % 2**64
    return f"{digest:016x}"


def run(context: Context) -> Iterator[Result]:
    # The regions lie in 1,000 files, on every tenth line of each.
    (context.scratch / "src").mkdir()
    for number in range(PATHS // 10):
        text = "    total += weight[i] * (left[i] < right[i]);\n" * 100
        (context.scratch / "src" / f"solver{number}.c").write_text(text)
    digest = digest_of(text)
    job = write_job(context.scratch / "deep", 1, PATHS)
    for profile in job.iterdir():
        content = json.loads(profile.read_text())
        for site in content["sites"]:
            site["line"] %= 100
            site["digest"] = digest
        profile.write_text(compact(content).replace(',"notes"', ',\n"notes"', 1))

    table: list[Argument] = [context.tool("pragmeter"), "report", job]
    html = [*table, "--format=html"]
    pages, tables = interleave(15, lambda: seconds(html), lambda: seconds(table))
    case = "HTML report of 10,000 call paths"
    yield Result(case, min(pages) * 1e3, "ms", min(tables) * 1e3, "the table", 5)

    file = context.scratch / "page.html"
    file.write_text(harness.run(html))
    yield Result(f"{case}, size", file.stat().st_size / 1e6, "MB")
    with Browser() as page:
        openings = []
        for _ in range(5):
            page.open(file)
            milliseconds(page, "", 0)
            openings.append(float(page.evaluate("performance.now()")))
        if not page.texts(".line.selected"):
            raise RuntimeError("the page has no source text")
        yield Result("That page, open", median(openings), "ms", target=1000)
        for name, action in ACTIONS.items():
            times = [milliseconds(page, action, turn) for turn in range(21)]
            yield Result(f"That page, {name}", median(times), "ms", target=100)
        if page.problems:
            raise RuntimeError(f"the page has faults: {page.problems}")

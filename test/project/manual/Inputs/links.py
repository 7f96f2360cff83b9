"""usage: links.py ROOT

Checks that the relative links of ROOT/README.md and ROOT/docs resolve, anchors included, and that
the README links every page.
"""

import re
import sys
from pathlib import Path

import markdown


def anchors(page):
    """As GitHub makes them from headings."""
    found = set()
    for _, line in markdown.split(page)[1]:
        if heading := re.fullmatch(r"#+ (.*)", line):
            anchor = stem = re.sub(r"[^\w -]", "", heading[1].lower()).replace(" ", "-")
            repeats = 0
            while anchor in found:
                repeats += 1
                anchor = f"{stem}-{repeats}"
            found.add(anchor)
    return found


def links(page):
    for number, line in markdown.split(page)[1]:
        for link in re.findall(r"\]\(([^)\s]+)", re.sub(r"`[^`]*`", "", line)):
            if not re.match(r"[a-z]+:", link):
                file, _, anchor = link.partition("#")
                yield number, link, (page.parent / file).resolve() if file else page, anchor


def problems(root):
    readme, pages = root / "README.md", sorted(root.glob("docs/**/*.md"))
    for page in [readme, *pages]:
        for number, link, target, anchor in links(page):
            if not target.exists():
                yield f"{page}:{number}: {link}: no such file"
            elif anchor and anchor not in anchors(target):
                yield f"{page}:{number}: {link}: no such heading"
    for page in sorted(set(pages) - {target for _, _, target, _ in links(readme)}):
        yield f"{page}: the README does not link it"


if __name__ == "__main__":
    sys.exit("\n".join(problems(Path(sys.argv[1]).resolve())) or None)

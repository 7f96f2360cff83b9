"""Splits a Markdown page into its fenced blocks and its prose."""

import re
from dataclasses import dataclass, field


@dataclass
class Block:
    line: int
    language: str
    subject: str  # What follows the language on the fence. Renderers do not show it.
    lines: list = field(default_factory=list)


def split(page):
    """Returns the blocks, and each other line with its number."""
    blocks, prose, block = [], [], None
    for number, line in enumerate(page.read_text(encoding="utf-8").splitlines(), 1):
        fence = re.fullmatch(r"\s*```(\S*) ?(.*)", line)
        if fence and block:
            block = None
        elif fence:
            block = Block(number, *fence.groups())
            blocks.append(block)
        elif block:
            block.lines.append(line)
        else:
            prose.append((number, line))
    if block:
        raise SystemExit(f"{page}:{block.line}: this block is never closed")
    return blocks, prose

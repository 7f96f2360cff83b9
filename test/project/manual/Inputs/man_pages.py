"""usage: man_pages.py MAN-DIR SETTINGS.INC

Checks that each subcommand, option and setting has an entry in the man pages, and that no entry
is of an option that is gone.
"""

import re
import subprocess
import sys
from pathlib import Path

OPTION = re.compile(r"(?<![\w-])--?[a-z][a-z-]*")
SETTING = re.compile(r"\b(?:PRAGMETER|CSCSPERF)\w*")


def help_of(*command):
    return subprocess.run([*command, "--help"], check=True, capture_output=True, text=True).stdout


def options_in(help_text):
    """The names at the start of each entry, and not those that a description mentions."""
    entries = re.findall(r"^ {1,8}(-\S+(?: +-\S+)*)", help_text, re.M)
    return set(OPTION.findall(" ".join(re.sub(r"=\S*", "", entry) for entry in entries)))


def tags(roff, pattern):
    """What matches in the tags of tagged paragraphs."""
    text = " ".join(re.findall(r"^\.T[PQ]\n(.*)", roff, re.M))
    return set(pattern.findall(re.sub(r"\\f[BIRP]", "", text).replace(r"\-", "-")))


def compare(where, real, described):
    if not real:
        yield f"{where}: nothing was found to look for"
    yield from (f"{where}: {name} has no entry" for name in sorted(real - described))
    yield from (f"{where}: {name} does not exist" for name in sorted(described - real))


def problems(pages, settings):
    general, *sections = re.split(r"^\.SS ", (pages / "pragmeter.1").read_text(), flags=re.M)
    sections = {section.split()[0]: section.split("\n.SH")[0] for section in sections}
    overview = help_of("pragmeter")
    listing = re.split("subcommands:", overview, flags=re.I)[1]
    subcommands = set(re.findall(r"^  (\w\S*)", listing, re.M))
    everywhere = options_in(overview)
    yield from compare("pragmeter.1", subcommands | everywhere, {*sections, *tags(general, OPTION)})
    for name in sorted(subcommands & set(sections)):
        options = options_in(help_of("pragmeter", name)) | everywhere
        described = tags(sections[name], OPTION) | everywhere
        yield from compare(f"pragmeter.1, {name}", options, described)

    launcher, roff = help_of("pragmeter-cc"), (pages / "pragmeter-cc.1").read_text()
    yield from compare("pragmeter-cc.1", options_in(launcher) | set(SETTING.findall(launcher)),
                       tags(roff, OPTION) | tags(roff, SETTING))

    variables = set(re.findall(f'"({SETTING.pattern})"', settings.read_text()))
    yield from compare("pragmeter.7", variables, tags((pages / "pragmeter.7").read_text(), SETTING))


if __name__ == "__main__":
    sys.exit("\n".join(problems(*map(Path, sys.argv[1:]))) or None)

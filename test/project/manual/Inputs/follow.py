"""Does what a page tells its reader to do, in one shell, in a scratch copy of the checkout.

A block's fence says what it is:

    sh            commands
    console       commands after "$ ", each followed by its output
    diff FILE     an edit to make

Every command must exit with 0, and print what the page shows.
"""

import argparse
import os
import re
import shlex
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

import markdown
import shown_output

ILLUSTRATIONS = {"c", "cmake", "diff", "fortran", "text"}
# ./dev installs packages, builds, and runs this suite. Only what the demo then does can run here.
DEV = re.compile(r"\./dev\b")
DEMO = {"./dev demo": 'examples/jacobi/demo.sh "$PWD/build"'}
EDIT = """import sys, pathlib
file, before, after = pathlib.Path(sys.argv[1]), *sys.argv[2:]
if file.read_text().count(before) != 1:
    sys.exit(f"{file} does not hold these lines exactly once")
file.write_text(file.read_text().replace(before, after))"""


@dataclass
class Step:
    line: int
    title: str
    command: str
    shown: list = field(default_factory=list)


def commands(block):
    steps = []
    for number, line in enumerate(block.lines, block.line + 1):
        if steps and steps[-1].command.endswith("\\"):
            steps[-1].command += "\n" + line
        elif block.language == "console" and not line.startswith("$ "):
            steps[-1].shown.append(line)
        elif command := re.sub(r"^\$ |(^|\s+)# .*", "", line):
            steps.append(Step(number, command, command))
    return steps


def edit(block):
    before, after = (
        "".join(line[1:] + "\n" for line in block.lines if not line.startswith(other))
        for other in "+-"
    )
    command = shlex.join([sys.executable, "-c", EDIT, block.subject, before, after])
    return Step(block.line, f"edit {block.subject}", command)


def read_steps(page):
    steps = []
    for block in markdown.split(page)[0]:
        if block.language in ("sh", "console"):
            steps += commands(block)
        elif block.language == "diff" and block.subject:
            steps.append(edit(block))
        elif block.language not in ILLUSTRATIONS:
            sys.exit(f"{page}:{block.line}: this block would go unchecked; see {__file__}")
    return steps


def runnable(steps, skip):
    for step in steps:
        step.command = DEMO.get(step.command, step.command)
        if DEV.match(step.command) or (skip and re.search(skip, step.title)):
            print(f"left out: {step.title}")
        else:
            yield step


def make_checkout(checkout, options):
    shutil.copytree(options.root / "examples", checkout / "examples")
    (checkout / "build").mkdir()
    (checkout / "build" / "bin").symlink_to(options.build / "bin")


def make_environment(scratch, options):
    """Pragmeter is not on this PATH: the page must put it there."""
    programs = scratch / "programs"
    programs.mkdir()
    for alias in options.alias:
        name, meaning = alias.split("=", 1)
        program, *arguments = shlex.split(meaning)
        command = shlex.join([shutil.which(program), *arguments])
        (programs / name).write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        (programs / name).chmod(0o755)
    path = [each for each in os.get_exec_path() if Path(each) != options.build / "bin"]
    return {**os.environ, "PATH": os.pathsep.join([str(programs), *path]),
            "XDG_CACHE_HOME": str(scratch / "cache")}


def run(steps, scratch, options):
    """Yields the status and the output of each step, up to the first that fails."""
    logs = [scratch / f"line-{step.line}.log" for step in steps]
    script = "".join(
        f"{{ {step.command}\n}} >{shlex.quote(str(log))} 2>&1 || {{ echo $?; exit; }}; echo 0\n"
        for step, log in zip(steps, logs)
    )
    make_checkout(scratch / "checkout", options)
    shell = subprocess.run(["bash", "-o", "pipefail", "-c", script], cwd=scratch / "checkout",
                           env=make_environment(scratch, options), stdin=subprocess.DEVNULL,
                           stdout=subprocess.PIPE, text=True)
    statuses = shell.stdout.split() + ["none, as the shell ended"]
    for status, log in zip(statuses, logs):
        yield status, log.read_text() if log.exists() else ""
        if status != "0":
            return


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("page", "root", "build", "scratch"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--skip", metavar="REGEX", help="leave these commands out")
    parser.add_argument("--alias", action="append", default=[], metavar="NAME=COMMAND",
                        help="what a program that the page names is called in this suite")
    options = parser.parse_args()
    shutil.rmtree(options.scratch, ignore_errors=True)
    options.scratch.mkdir(parents=True)

    steps = list(runnable(read_steps(options.page), options.skip))
    failed = False
    for step, (status, output) in zip(steps, run(steps, options.scratch, options)):
        print(f"ran: {step.title}")
        problems = [f"the exit status is {status}"] if status != "0" else list(
            shown_output.differences(step.shown, output.splitlines()))
        for problem in problems:
            print(f"{options.page}:{step.line}: {problem}", file=sys.stderr)
        if problems:
            print(output, file=sys.stderr)
            failed = True
    return failed


if __name__ == "__main__":
    sys.exit(main())

"""For a project's own lit.cfg.py to load. docs/ci.md lists the substitutions."""

import os
import shlex
import shutil
from pathlib import Path

import lit.formats  # type: ignore

config = globals()["config"]
lit_config = globals()["lit_config"]

here = Path(__file__).resolve().parent
tools = here.parent.parent / "bin"


def program(parameter: str, *names: str) -> str:
    """The one that `lit -D PARAMETER=...` names, or else the first that is installed."""
    installed = (name for name in names if shutil.which(name))
    return str(lit_config.params.get(parameter) or next(installed, names[-1]))


if config.test_format is None:
    config.test_format = lit.formats.ShTest()
if not config.suffixes:
    config.suffixes = {".test"}
config.environment["PATH"] = os.pathsep.join([str(tools), config.environment["PATH"]])
config.available_features.add("pragmeter")

measure = shlex.quote(str(here / "measure.sh"))
config.substitutions += [
    ("%meter_cc", f"pragmeter-cc --work {program('cc', 'clang-22', 'clang')}"),
    ("%meter_cxx", f"pragmeter-cc --work {program('cxx', 'clang++-22', 'clang++')}"),
    ("%meter_fc", f"pragmeter-cc --work {program('fc', 'flang-22', 'flang')}"),
    ("%meter_record", measure),
    ("%meter_stable", f"{measure} --stable"),
    ("%meter_filecheck", program("filecheck", "FileCheck-22", "FileCheck")),
]

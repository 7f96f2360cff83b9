"""With Pragmeter's bin directory on PATH, run: lit -v test"""

import shutil
from pathlib import Path

config = globals()["config"]
lit_config = globals()["lit_config"]

config.name = "smooth"
config.test_source_root = str(Path(__file__).resolve().parent)
config.test_exec_root = str(Path(config.test_source_root).parent / "build" / "lit")

pragmeter = shutil.which("pragmeter") or lit_config.fatal("put Pragmeter's bin directory on PATH")
prefix = Path(pragmeter).resolve().parent.parent
lit_config.load_config(config, str(prefix / "share" / "pragmeter" / "pragmeter_lit.py"))

"""usage: other_build.py LIBRARY BUILD-ID-SOURCE

Changes the library's build id, as if it came from another release.
"""

import re
import struct
import sys
from pathlib import Path

library, source = map(Path, sys.argv[1:])
words = [int(word, 16) for word in re.findall(r"0x\w+", source.read_text())]
build_id = struct.pack("=2Q", *words)
content = library.read_bytes()
assert build_id in content
library.write_bytes(content.replace(build_id, build_id[::-1]))

"""usage: glibc.py FILE...

Prints each symbol of these libraries, programs, archives and objects that glibc 2.28 lacks.
"""

import re
import subprocess
import sys

OLDEST = (2, 28)


def output(*command: str) -> str:
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def release(version: str) -> tuple[int, ...]:
    return tuple(map(int, re.findall(r"\d+", version)))


def first_releases() -> dict[str, tuple[int, ...]]:
    """Today's glibc still has each symbol's first version."""
    first: dict[str, tuple[int, ...]] = {}
    for library in ("libc.so.6", "libm.so.6"):
        path = output("clang", f"-print-file-name={library}").strip()
        symbols = output("llvm-nm", "--dynamic", "--defined-only", path)
        for name, version in re.findall(r"(\w+)@+GLIBC_([\d.]+)", symbols):
            first[name] = min(first.get(name, release(version)), release(version))
    return first


def main(files: list[str]) -> None:
    first = first_releases()
    for file in files:
        table = [] if file.endswith((".a", ".o")) else ["--dynamic"]
        symbols = output("llvm-nm", "--undefined-only", *table, file)
        for kind, name, version in re.findall(r" ([Uvw]) (\w+)(?:@+(\S+))?", symbols):
            # The loader insists on a version even for a weak symbol.
            if version.startswith("GLIBC_") and release(version) > OLDEST:
                print(f"{file}: {name}@{version}")
            elif not version and kind == "U" and first.get(name, OLDEST) > OLDEST:
                print(f"{file}: {name}")


if __name__ == "__main__":
    main(sys.argv[1:])

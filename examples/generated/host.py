"""Generates an AoSoA flux kernel for each tile width, compiles it, loads it and runs it.

    python3 host.py DIRECTORY COMPILER [FLAG...]

Like a framework, it knows nothing of Pragmeter: the flag comes in with the compiler. The source of
the last kernel stays in DIRECTORY/flux.c.
"""

import array
import ctypes
import math
import string
import subprocess
import sys
from pathlib import Path

POINTS, STEPS, GAMMA = 100_000, 50, 1.4
STATE = (1.0, 0.5, 0.25, 3.0)  # Density, two momenta and energy.


def build(directory: Path, compiler: list[str], width: int) -> Path:
    template = string.Template(Path(__file__).with_name("flux.c.in").read_text())
    source, library = directory / "flux.c", directory / "flux.so"
    source.write_text(template.substitute(width=width, gamma=GAMMA))
    flags = ["-O3", "-fopenmp-simd", "-shared", "-fPIC"]
    subprocess.run([*compiler, *flags, str(source), "-o", str(library)], check=True)
    return library


def run(path: Path, width: int) -> list[float]:
    """Returns the flux at the last point."""
    tile = array.array("d", [value for value in STATE for _ in range(width)])
    state = tile * math.ceil(POINTS / width)
    flux = array.array("d", bytes(len(state) * state.itemsize))
    pointers = [ctypes.c_void_p(each.buffer_info()[0]) for each in (state, flux)]

    library = ctypes.CDLL(str(path))
    for _ in range(STEPS):
        library.flux(POINTS, *pointers)
    # Or the next build of this path would not be loaded.
    ctypes.CDLL(None).dlclose(ctypes.c_void_p(library._handle))

    tiles, lane = divmod(POINTS - 1, width)
    return [flux[tiles * len(tile) + field * width + lane] for field in range(len(STATE))]


def main(arguments: list[str]) -> None:
    if len(arguments) < 2:
        sys.exit(__doc__)
    directory = Path(arguments[0]).resolve()
    directory.mkdir(parents=True, exist_ok=True)
    for width in (8, 32):
        flux = run(build(directory, arguments[1:], width), width)
        print(f"width {width}: flux", *(f"{value:.4f}" for value in flux))


if __name__ == "__main__":
    main(sys.argv[1:])

"""Start-up and exit of a program with one region, its report included; and the library's size."""

from typing import Iterator

from harness import Context, Result
from harness import run as execute


def run(context: Context) -> Iterator[Result]:
    programs = [context.compile("startup", context.flag), context.compile("startup")]
    launcher = context.compile("startup", "-DLAUNCHER")
    measured, plain = map(float, execute([launcher, *programs]).split())
    yield Result("Start-up and exit, added to an empty C program", measured - plain, "us",
                 target=3000)
    library = context.build / "lib" / "libpragmeter.so.1"
    yield Result("The library in the measured program, as a file", library.stat().st_size / 1e6,
                 "MB", target=1.3)

"""A lit format for the tests whose outcome depends on the release of Clang."""

import fnmatch

import lit.formats

CHOSEN = [
    "compile/*",
    # Clang 19 links the runtime in front of the objects.
    *("runtime/process/linking.test", "runtime/process/static-lifetime.cpp", "runtime/teams/*"),
]
# These test the launcher, the rewriters, CUDA, Fortran, the report and the machine.
LEFT_OUT = [
    *("*/cc/*", "*/rewrite/*", "*/launch-sites/*", "*/fortran/*", "*.f90"),
    *("*/auto/paths.cpp", "*/work/peaks.test"),
]


def matches(path, patterns):
    return any(fnmatch.fnmatch("/".join(path), pattern) for pattern in patterns)


class PluginTests(lit.formats.ShTest):
    def getTestsForPath(self, suite, path, *arguments):
        if matches(path, CHOSEN) and not matches(path, LEFT_OUT):
            yield from super().getTestsForPath(suite, path, *arguments)

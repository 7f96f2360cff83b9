"""A lit format for the tests that build with %cc, %cxx or %work, and so hold for every route."""

import re

import lit.formats

BUILDS_EITHER_WAY = re.compile(rb"RUN:.*%(cc|cxx|work|workxx|workfc|with_libg?omp)\b")


class BehaviourTests(lit.formats.ShTest):
    def getTestsForPath(self, *arguments):
        for test in super().getTestsForPath(*arguments):
            with open(test.getSourcePath(), "rb") as source:
                if BUILDS_EITHER_WAY.search(source.read()):
                    yield test

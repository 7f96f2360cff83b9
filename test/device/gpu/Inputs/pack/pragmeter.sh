#!/usr/bin/env bash
# The pack's pragmeter command, on the libraries that it was built with. Unlike LD_LIBRARY_PATH, the
# loader's option does not reach the programs that it starts.
libexec=$(dirname "${BASH_SOURCE[0]}")/../libexec
exec "$libexec/ld.so" --library-path "$libexec${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}" \
  "$libexec/pragmeter" "$@"

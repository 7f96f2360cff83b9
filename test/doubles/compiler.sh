#!/bin/sh
# Stands in for a compiler or its wrapper: says $VERSION, or else hands over to $BEHIND.
if [ -n "${VERSION:-}" ]; then
  echo "$VERSION"
  exit 0
fi
# With $STALL, it creates that file and hangs, once it is given a temporary file to compile.
case "$*" in *pragmeter-cc-*) [ -z "${STALL:-}" ] || { : >"$STALL" && exec sleep 600; } ;; esac
exec "$BEHIND" "$@"

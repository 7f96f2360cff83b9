#!/bin/sh
# Stands in for a measured job: leaves two ranks' profiles, then runs its arguments.
cp "$(dirname "$0")"/format-1/* "$PRAGMETER_OUTPUT"
exec "$@"

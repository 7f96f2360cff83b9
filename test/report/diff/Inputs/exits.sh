#!/bin/sh
# exits.sh STATUS ARGUMENT...: pragmeter must exit so. Prints both of its streams.
expected=$1
shift
pragmeter "$@" 2>&1
[ $? = "$expected" ]

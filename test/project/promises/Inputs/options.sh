#!/bin/bash
# Prints the subcommands and options that the help of `pragmeter` names, as lists/commands.txt does.
set -euo pipefail

options() {
  pragmeter "$@" --help | sed -nE 's/^ {2,10}(-[a-z], *)?(--?[a-z][a-z-]*).*/\1\2/p' | tr -d ' ' |
    sed '/--help/d'
}

options
for command in $(pragmeter --help | sed -nE '/^subcommands/I,$s/^  ([a-z][a-z-]*) .*/\1/p'); do
  echo "$command"
  options "$command" | sed "s/^/$command /"
done

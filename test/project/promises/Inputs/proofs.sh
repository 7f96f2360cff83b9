# shellcheck shell=bash
# What the proofs in the lists are written with.

# has PATTERN, lacks PATTERN: of the lines on stdin.
has() {
  local text
  text=$(cat)
  grep -Eq -- "$1" <<< "$text"
}

lacks() {
  local text
  text=$(cat)
  ! grep -Eq -- "$1" <<< "$text"
}

# exits STATUS COMMAND...: runs it, with its stderr on stdout.
exits() {
  local status=0
  "${@:2}" 2>&1 || status=$?
  [ "$status" = "$1" ]
}

# table COMMAND...: runs it, and prints its stable table.
table() {
  rm -rf table.out
  PRAGMETER_OUTPUT=table.out PRAGMETER_REPORT=off "$@" >&2
  pragmeter report --format=stable table.out
}

# measured COMPILER...: builds a program, and prints its stable table.
measured() {
  "$@" -o measured >&2 && table ./measured
}

# profile COMMAND...: runs it, and prints the profile that it saves.
profile() {
  rm -rf profile.out
  PRAGMETER_OUTPUT=profile.out PRAGMETER_REPORT=off "$@" >&2
  cat profile.out/*.pragmeter.json
}

# is_rank_1_of_3 RUN: of ./program.
is_rank_1_of_3() {
  profile ./program | has "\"run\":\"$1\".*\"rank\":1,\"size\":3,"
}

on_terminal() {
  TERM=xterm python3 -c 'import pty, sys; pty.spawn(sys.argv[1:])' "$@"
}

# axpy OPTION...: `pragmeter kernel` on axpy.c, with what it must be given.
axpy() {
  pragmeter kernel axpy.c --name axpy --set a=2 --size x=n --size y=n "$@"
}

# value METRIC RUN PATH: prints it.
value() {
  pragmeter report --format=csv --columns="$1" "$2" | grep "^$3," | cut -d , -f 6
}

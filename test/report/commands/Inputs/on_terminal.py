"""Runs a command on a terminal, prints what it shows, and types Ctrl-C once that has "ready"."""

import os
import pty
import signal
import sys

child, terminal = pty.fork()
if child == 0:
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    os.execvp(sys.argv[1], sys.argv[1:])
shown = b""
try:
    while more := os.read(terminal, 4096):
        if b"ready" not in shown and b"ready" in shown + more:
            os.write(terminal, b"\x03")
        shown += more
except OSError:
    pass  # Linux reports the end of a terminal as an error.
print(shown.decode().replace("\r\n", "\n").replace("\r", "<CR>"))
print("status", os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))

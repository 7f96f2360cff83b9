// Where perf is forbidden, the process's totals still come, and one note gives the remedy.
// RUN: gcc %S/Inputs/forbid.c -o %t.forbid
// RUN: %cc %s -o %t
// RUN: for way in refuse kill; do %check 'row("write").calls == 1 and "samples" not in row("write")' \
// RUN:   'report.summary.bytes_written == 5000000 and report.summary.peak_bytes > 5e6' \
// RUN:   '0 <= report.summary.cpu_wait_share <= 1' \
// RUN:   'sum("perf_event_paranoid" in note for note in report.notes) == 1' \
// RUN:   -- %t.forbid $way %t 600 || exit; done
// RUN: %check 'report.notes == []' -- %t.forbid refuse %t 0

// diff can gate on them.
// RUN: rm -rf %t.old %t.new
// RUN: env PRAGMETER_OUTPUT=%t.old %t 0 && env PRAGMETER_OUTPUT=%t.new %t 0 more
// RUN: pragmeter diff %t.old %t.old --fail-if 'peak_bytes>+50%%' --fail-if 'bytes_written>+50%%'
// RUN: not pragmeter diff %t.old %t.new --fail-if 'peak_bytes>+50%%' | grep 'peak_bytes'
// RUN: not pragmeter diff %t.old %t.new --fail-if 'bytes_written>+50%%' | grep 'bytes_written'
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int main(int count, char **words) {
  const size_t bytes = count > 2 ? 50000000 : 5000000;
#pragma meter region("write")
  {
    usleep(1000 * atoi(words[1]));
    return write(open("/dev/null", O_WRONLY), memset(malloc(bytes), 1, bytes), bytes) < 0;
  }
}

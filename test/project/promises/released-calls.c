// An object file of release 1, with that release's own declarations: --work, the calls of
// <pragmeter/pragmeter.h>, libpapi_wrap, and Fortran's entry points under all three names.
// It must never include a header of today's.
// RUN: clang -O1 %s -L%build/lib -lpapi_wrap -lpragmeter -Wl,-rpath,%build/lib -o %t
// RUN: env PRAGMETER_EVENTS=os %check \
// RUN:   '(row("loop").id, row("loop").kind, row("loop").file, row("loop").line, row("loop").function) == ("0000000000000abc", "loop", "old.c", 7, "main")' \
// RUN:   '(row("loop").calls, row("loop").skipped, row("loop").iterations) == (2, 1, 20)' \
// RUN:   '(row("loop").work.flops, row("loop").work.bytes) == (210, 440)' \
// RUN:   'row("team").iterations == 33' \
// RUN:   '[row("counted").work[k] for k in ("flops_fp32", "flops_fp64", "flops_other", "vector_share", "vector_bits")] == [100, 200, 100, 0.5, 256]' \
// RUN:   '[row("counted").work[k] for k in ("bytes_loaded", "bytes_stored", "math_calls", "chased_loads", "uncounted_calls")] == [580, 680, 7, 8, 9]' \
// RUN:   '(row("a,b").id, row("a,b").file, row("a,b").line, row("a,b").function) == ("00000000000000ff", "old.f90", 12, "sub")' \
// RUN:   '(row("a,b").calls, row("a,b").skipped, row("a,b").iterations) == (2, 1, 10)' \
// RUN:   '(row("clauses").calls, row("clauses").work.flops, row("clauses").work.bytes) == (1, 6, 8)' \
// RUN:   -- %t
// RUN: rm -rf %t.out && env PRAGMETER_EVENTS=os PRAGMETER_OUTPUT=%t.out %t 2>&1 | FileCheck %s
// RUN: cat %t.out/* | grep -F '{"kind":"promotion","file":"old.c","line":9,"text":"why","fix":"how"}'
// CHECK: Collector first
// CHECK: Collector second ::
#include <assert.h>
#include <stddef.h>
#include <stdint.h>

struct site {
  uint32_t size, version, off, index, kind, flags, line, depth;
  uint64_t skip, id;
  const char *name, *file, *function;
};
void *pragmeter_start(struct site *, void *frame);
void *pragmeter_start_with_work(struct site *, void *frame, uint64_t saved, double, double);
void pragmeter_stop(void *);
void pragmeter_stop_loop(void *, uint64_t iterations);
void pragmeter_team_iterations(struct site *, uint64_t iterations);
uint64_t pragmeter_work_begin(struct site *);
void pragmeter_add_work(struct site *, uint64_t saved, double flops, double bytes);

#define SITE(kind, flags, skip, id, name)                                                          \
  {sizeof(struct site), 1, 0, 0, kind, flags, 7, 0, skip, id, name, "old.c", "main"}

static void regions(void) {
  static struct site loop = SITE(1, 7, 1, 0xabc, "loop"), add = SITE(3, 3, 0, 2, "add"),
                     team = SITE(1, 8, 0, 3, "team");
  for (int i = 0; i < 3; ++i) {
    void *token = pragmeter_start_with_work(&loop, 0, pragmeter_work_begin(&loop), 100, 200);
    const uint64_t saved = pragmeter_work_begin(&add);
    if (saved)
      pragmeter_add_work(&add, saved, 5, 20);
    if (token)
      pragmeter_stop_loop(token, 10);
  }
  void *token = pragmeter_start(&team, 0);
  pragmeter_team_iterations(&team, 33);
  pragmeter_stop(token);
}

struct finding {
  uint64_t id;
  uint32_t kind, line;
  const char *file, *text, *fix;
};
struct flangArray {
  void *base;
  uint64_t elementBytes;
  int32_t version;
  uint8_t rank, type, attribute, extra;
  int64_t lowerBound, extent, stride;
};
extern __thread uint64_t pragmeter_work[16] __attribute__((tls_model("initial-exec")));
void pragmeter_counts_work(uint32_t flags);
void pragmeter_work_assigns(const struct flangArray *to, const struct flangArray *from);
void pragmeter_work_sample(const struct finding *);

__attribute__((constructor)) static void announce(void) { pragmeter_counts_work(0); }

static void countedWork(void) {
  static struct site counted = SITE(2, 0, 0, 4, "counted");
  static const struct finding finding = {5, 1, 9, "old.c", "why", "how"};
  static const uint64_t counts[] = {100, 200, 100, 200, 200 * 32, 500, 600, 7, 8, 9};
  double values[10];
  const struct flangArray array = {values, 8, 0, 1, 0, 0, 0, 1, 10, 8};
  pragmeter_work[14] = 1;
  void *token = pragmeter_start(&counted, 0);
  for (size_t slot = 0; slot < sizeof counts / sizeof *counts; ++slot)
    pragmeter_work[slot] += counts[slot];
  pragmeter_work_assigns(&array, &array);
  pragmeter_work[15] -= 1 << 30;
  pragmeter_work_sample(&finding);
  pragmeter_stop(token);
}

typedef int64_t fortranSite[4];
void pragmeter_f_start(fortranSite, const char *), pragmeter_f_start_(fortranSite, const char *),
    pragmeter_f_start__(fortranSite, const char *);
void pragmeter_f_stop_(fortranSite);
void pragmeter_f_stop_loop_(fortranSite, const int64_t *iterations);
void pragmeter_f_begin_work_(fortranSite, const char *, uint64_t *saved);
void pragmeter_f_start_work_(fortranSite, const char *, const uint64_t *saved, const double *work);
void pragmeter_f_add_work_(fortranSite, const uint64_t *saved, const double *work);

static void fortran(void) {
  static fortranSite loop = {0, 1}, clauses, add;
  void (*const starts[])(fortranSite, const char *) = {pragmeter_f_start, pragmeter_f_start_,
                                                       pragmeter_f_start__};
  const int64_t iterations = 5;
  for (int i = 0; i < 3; ++i) {
    starts[i](loop, "1,4,12,255,a%2Cb,old.f90,sub,$");
    pragmeter_f_stop_loop_(loop, &iterations);
  }
  const char *text = "2,3,20,256,clauses,old.f90,sub,$";
  const double work[] = {3, 4};
  uint64_t saved;
  pragmeter_f_begin_work_(clauses, text, &saved);
  pragmeter_f_start_work_(clauses, text, &saved, work);
  pragmeter_f_begin_work_(add, "3,3,21,0,,,,$", &saved);
  pragmeter_f_add_work_(add, &saved, work);
  pragmeter_f_stop_(clauses);
}

struct totals {
  int64_t calls, skipped, iterations;
  double seconds, self, threads, least, most, flops, bytes;
};
int pragmeter_flush(void);
int pragmeter_region_totals(const char *, struct totals *, size_t);
int pragmeter_region_counter(const char *, const char *event, int64_t *);

static void publicCalls(void) {
  // A later runtime with more fields must not write past the size that it is given.
  struct totals two[2] = {{0}, {.calls = 42}}, *loop = two;
  assert(pragmeter_region_totals("loop", loop, sizeof *loop) == 0 && two[1].calls == 42);
  assert(loop->calls == 2 && loop->skipped == 1 && loop->iterations == 20);
  assert(loop->flops == 210 && loop->bytes == 440);
  assert(0 <= loop->least && loop->least <= loop->most && loop->most <= loop->seconds);
  assert(loop->self == loop->seconds && loop->threads == loop->seconds);
  assert(pragmeter_region_totals("never", loop, sizeof *loop) == 2);
  int64_t count = -1;
  assert(pragmeter_region_counter("loop", "os::CONTEXT-SWITCHES", &count) == 0 && count >= 0);
  assert(pragmeter_region_counter("loop", "PAPI_TOT_CYC", &count) == 3);
  assert(pragmeter_flush() == 0);
}

int pw_new_collector(const char *);
void pw_new_collector_fortran(const char *, int length, int *handle);
void pw_start_collector(int), pw_stop_collector(int);
void pw_start_collector_i8(int64_t), pw_stop_collector_i8(int64_t);
void pw_get_time_fortran(int, double *), pw_get_time_i8(int64_t, double *);
void pw_print(void), pw_print_table(void);

static void papiWrap(void) {
  int first = pw_new_collector("first"), second = -1;
  pw_new_collector_fortran("secondary", 6, &second);
  assert(first == 0 && second == 1);
  pw_start_collector(first);
  pw_start_collector_i8(second);
  pw_stop_collector_i8(second);
  pw_stop_collector(first);
  double outer = -1, inner = -1;
  pw_get_time_fortran(first, &outer);
  pw_get_time_i8(second, &inner);
  assert(0 <= inner && inner <= outer);
  pw_print();
  pw_print_table();
}

int main(void) {
  regions();
  fortran();
  publicCalls();
  countedWork();
  papiWrap();
}

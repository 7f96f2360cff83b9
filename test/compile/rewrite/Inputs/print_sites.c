// Stands in for the runtime, and prints the kind, flags, skip, flops and bytes of each start.
#include <pragmeter/abi.h>
#include <stdio.h>

static void print(unsigned kind, unsigned flags, pragmeter_u64 skip, double flops, double bytes) {
  printf("%u %u %lu %.0f %.0f\n", kind, flags, (unsigned long)skip, flops, bytes);
}

pragmeter_u64 pragmeter_work_begin(struct pragmeter_site *site) { return 1; }
void pragmeter_stop(pragmeter_token token) {}

pragmeter_token pragmeter_start_with_work(struct pragmeter_site *site, void *frame,
                                          pragmeter_u64 saved, double flops, double bytes) {
  // Fortran takes no short cut for whole numbers.
  print(site->kind, site->flags & ~PRAGMETER_SITE_WHOLE_WORK, site->skip, flops, bytes);
  return NULL;
}

pragmeter_token pragmeter_start(struct pragmeter_site *site, void *frame) {
  return pragmeter_start_with_work(site, frame, 0, 0, 0);
}

void pragmeter_f_begin_work_(void *site, const char *text, pragmeter_u64 *saved) { *saved = 1; }
void pragmeter_f_stop_(void *site) {}

void pragmeter_f_start_work_(const pragmeter_u64 *site, const char *text, const void *saved,
                             const double *work) {
  unsigned kind, flags;
  if (sscanf(text, "%u,%u", &kind, &flags) == 2)
    print(kind, flags, site[1], work[0], work[1]);
}

void pragmeter_f_start_(const pragmeter_u64 *site, const char *text) {
  pragmeter_f_start_work_(site, text, NULL, (double[]){0, 0});
}

/* Runs a kernel and its reference on the same numbers, and compares what they leave. */
#include "harness.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static struct argument *named(const struct call *call, const char *name) {
  for (size_t index = 0; index < call->argument_count; ++index)
    if (strcmp(call->arguments[index].name, name) == 0)
      return &call->arguments[index];
  return NULL;
}

static long double number_at(const struct argument *argument, struct place at) {
  return load(at.values->type, address_of(argument, at));
}

static struct place in_twin(const struct argument *argument, const struct argument *twin,
                            struct place at) {
  at.values = twin->values + (at.values - argument->values);
  return at;
}

/* A reference in double precision must start from the numbers as float has rounded them. */
static void copy_numbers(const struct argument *from, struct argument *to) {
  for (struct place at = {0}; next_place(from, &at);) {
    const struct place there = in_twin(from, to, at);
    if (from->role != VALUE || at.values->type >= FLOAT32) /* Strides depend on the layout. */
      store(there.values->type, address_of(to, there), number_at(from, at));
  }
}

/* Of the field that begins at `first`, to a power of two. Results that cancel to near zero are
 * measured by this; a mean would let one huge result excuse all others. */
static long double median_magnitude(const struct argument *argument, struct place first) {
  enum { WIDEST = 1100 };
  size_t by_exponent[2 * WIDEST + 1] = {0}, count = 0;
  struct place at = first;
  do {
    const long double number = number_at(argument, at);
    const int exponent = isfinite(number) && number != 0 ? ilogbl(number) : WIDEST + 1;
    if (exponent >= -WIDEST && exponent <= WIDEST)
      ++by_exponent[exponent + WIDEST], ++count;
  } while (next_place(argument, &at) && at.field == first.field && at.values == first.values);
  size_t below = 0;
  for (int exponent = -WIDEST; exponent <= WIDEST; ++exponent)
    if (2 * (below += by_exponent[exponent + WIDEST]) >= count && count)
      return ldexpl(1, exponent + 1);
  return 0;
}

static double error_of(enum type type, long double found, long double expected, long double scale) {
  if (found == expected || (isnan(found) && isnan(expected)))
    return 0;
  if (type < FLOAT32 || !isfinite(found) || !isfinite(expected))
    return INFINITY;
  return (double)(fabsl(found - expected) / fmaxl(fabsl(expected), scale));
}

/* NOLINTNEXTLINE(readability-identifier-naming) */
struct tally {
  size_t compared, wrong, both_nan;
  double largest_error;
};

static void compare(const struct argument *argument, const struct argument *twin, double tolerance,
                    struct tally *tally) {
  enum { MOST_SHOWN = 3 };
  long double scale = 0;
  size_t wrong = 0;
  for (struct place at = {0}; next_place(argument, &at);) {
    const struct place there = in_twin(argument, twin, at);
    if (!at.row && !at.point && !at.repeat)
      scale = median_magnitude(twin, there);
    const enum type type = at.values->type;
    const long double found = number_at(argument, at), expected = number_at(twin, there);
    const double error = error_of(type, found, expected, scale);
    const int digits = type == FLOAT32 ? 9 : type == FLOAT64 ? 17 : 20;
    if (error > tolerance && wrong++ < MOST_SHOWN)
      fprintf(stderr, "pragmeter: %s is %.*Lg, but should be %.*Lg\n", describe(argument, at),
              digits, found, digits, expected);
    tally->largest_error = fmax(tally->largest_error, error);
    tally->both_nan += isnan(found) && isnan(expected);
    ++tally->compared;
  }
  tally->wrong += wrong;
}

bool check_call(struct call *call, struct call *reference, uint64_t seed, double tolerance) {
  /* The margins differ, so that reading them shows in the results. */
  prepare(call, seed, 0);
  prepare(reference, seed, 1);
  struct argument *const end = call->arguments + call->argument_count;
  for (const struct argument *argument = call->arguments; argument < end; ++argument)
    if (named(reference, argument->name))
      copy_numbers(argument, named(reference, argument->name));
  run_and_inspect(call);
  run_and_inspect(reference);

  struct tally tally = {0};
  for (const struct argument *argument = call->arguments; argument < end; ++argument) {
    const struct argument *twin = named(reference, argument->name);
    if (twin && (argument->written || twin->written))
      compare(argument, twin, tolerance, &tally);
    else if (argument->written)
      fprintf(stderr, "pragmeter: warning: %s is not checked, since %s does not have it\n",
              argument->name, reference->name);
  }

  if (tally.wrong)
    printf("Check FAILED: %s differs from %s in %zu of %zu results\n", call->name, reference->name,
           tally.wrong, tally.compared);

  else if (tally.compared)
    printf("Check passed: %s agrees with %s in %zu result%s\n", call->name, reference->name,
           tally.compared, tally.compared == 1 ? "" : "s");
  else
    printf("Nothing to check: %s and %s changed no argument that they share\n", call->name,
           reference->name);
  if (tally.both_nan)
    printf("Both give NaN for %zu of them, which proves nothing\n", tally.both_nan);
  if (tally.compared && isfinite(tally.largest_error))
    printf("The largest relative error is %.2g, and the tolerance %g\n", tally.largest_error,
           tolerance);
  fflush(stdout);
  finish(call);
  finish(reference);
  return !tally.wrong;
}

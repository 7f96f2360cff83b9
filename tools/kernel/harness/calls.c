/* Calls a kernel, and looks at what it left. */
#include "harness.h"

#include <fenv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_array(const struct argument *argument) {
  return argument->role == ARRAY || argument->role == CONST_ARRAY;
}

static void point_at_host_data(struct call *call) {
  for (size_t index = 0; index < call->argument_count; ++index)
    if (is_array(&call->arguments[index]))
      call->slots[index] = (void *)&call->arguments[index].data;
}

static void leave_in_place(struct argument *argument) { (void)argument; }
static void find_in_place(const struct call *call, struct argument *argument) {
  (void)call, (void)argument;
}

const struct processor cpu = {point_at_host_data, leave_in_place, find_in_place, leave_in_place};

void prepare(struct call *call, uint64_t seed, uint64_t margin_seed) {
  call->slots = (void **)calloc(call->argument_count + 1, sizeof *call->slots);
  if (!call->slots)
    fail(2, "out of memory");
  for (size_t index = 0; index < call->argument_count; ++index) {
    struct argument *argument = &call->arguments[index];
    allocate(argument);
    fill(argument, seed, margin_seed);
    call->slots[index] = argument->data;
  }
  call->processor->prepare(call);
}

void finish(struct call *call) {
  for (size_t index = 0; index < call->argument_count; ++index) {
    if (is_array(&call->arguments[index]))
      call->processor->release(&call->arguments[index]);
    release(&call->arguments[index]);
  }
  free((void *)call->slots);
}

/* NOLINTNEXTLINE(readability-identifier-naming) */
enum oddity { ORDINARY, NOT_A_NUMBER, INFINITE, DENORMAL, ODDITIES };

/* By its bits: a kernel built with -ffast-math may have made the CPU take denormals for zero. */
static enum oddity oddity_of(enum type type, const char *address) {
  if (type < FLOAT32)
    return ORDINARY;
  uint32_t narrow = 0;
  uint64_t wide = 0;
  type == FLOAT32 ? memcpy(&narrow, address, sizeof narrow) : memcpy(&wide, address, sizeof wide);
  const int fraction_bits = type == FLOAT32 ? 23 : 52;
  const uint64_t bits = narrow | wide, all_ones = type == FLOAT32 ? 0xff : 0x7ff;
  const uint64_t exponent = bits >> fraction_bits & all_ones;
  const bool has_fraction = bits << (64 - fraction_bits);
  if (exponent == all_ones)
    return has_fraction ? NOT_A_NUMBER : INFINITE;
  return exponent == 0 && has_fraction ? DENORMAL : ORDINARY;
}

/* Returns whether there are denormals. */
static bool warn_of_oddities(const struct call *call, const struct argument *argument) {
  static const char *const names[ODDITIES][2] = {
      {"", ""}, {"NaN", "NaNs"}, {"infinity", "infinities"}, {"denormal", "denormals"}};
  size_t counts[ODDITIES] = {0};
  struct place firsts[ODDITIES] = {{0}};
  for (struct place at = {0}; next_place(argument, &at);) {
    const enum oddity oddity = oddity_of(at.values->type, address_of(argument, at));
    if (counts[oddity]++ == 0)
      firsts[oddity] = at;
  }
  for (int oddity = NOT_A_NUMBER; oddity < ODDITIES; ++oddity)
    if (counts[oddity])
      fprintf(stderr, "pragmeter: warning: %s produced %zu %s, first in %s; choose other --range\n",
              call->name, counts[oddity], names[oddity][counts[oddity] > 1],
              describe(argument, firsts[oddity]));
  return counts[DENORMAL];
}

static void run(struct call *call) {
  blame_crashes_on(call);
  call->run(call);
  blame_crashes_on(NULL);
}

void run_and_inspect(struct call *call) {
  struct argument *const end = call->arguments + call->argument_count;
  for (struct argument *argument = call->arguments; argument < end; ++argument) {
    memcpy(argument->initial_block, argument->block, argument->block_bytes);
    if (is_array(argument))
      call->processor->send(argument);
  }
  feclearexcept(FE_UNDERFLOW);
  run(call);
  const bool underflowed = call->processor == &cpu && fetestexcept(FE_UNDERFLOW);
  bool left_denormals = false;
  for (struct argument *argument = call->arguments; argument < end; ++argument) {
    if (is_array(argument))
      call->processor->fetch(call, argument);
    check_bounds(call, argument);
    argument->written = argument->role == RESULT || memcmp(argument->block, argument->initial_block,
                                                           argument->block_bytes) != 0;
    if (argument->written && argument->role == CONST_ARRAY)
      fail(1, "%s wrote to %s, which is const", call->name, argument->name);
    if (argument->written)
      left_denormals |= warn_of_oddities(call, argument);
  }
  if (underflowed && !left_denormals)
    fprintf(stderr,
            "pragmeter: warning: %s underflowed on the way, and denormals can be slow; choose "
            "other --range\n",
            call->name);
}

void time_call(struct call *call, uint64_t seed, unsigned long times) {
  prepare(call, seed, 0);
  run_and_inspect(call);
  while (--times) {
    /* A kernel that updates in place would else drift towards infinities or denormals. */
    for (size_t index = 0; index < call->argument_count; ++index) {
      struct argument *argument = &call->arguments[index];
      if (argument->written && is_array(argument)) {
        memcpy(argument->block, argument->initial_block, argument->block_bytes);
        call->processor->send(argument);
      }
    }
    run(call);
  }
  finish(call);
}

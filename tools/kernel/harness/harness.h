/* What the programs of `pragmeter kernel` share: seeded data, guarded calls, and the comparison.
 * Any failure of the kernel ends the program with status 1, and any other with 2. */
#ifndef PRAGMETER_KERNEL_HARNESS_H
#define PRAGMETER_KERNEL_HARNESS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* NOLINTBEGIN(readability-identifier-naming): this is C. */
enum type { INT8, INT16, INT32, INT64, UINT8, UINT16, UINT32, UINT64, FLOAT32, FLOAT64 };
enum layout { AOS, SOA, AOSOA };
enum order { RANDOM, ASCENDING, SHUFFLED };
enum cache { PREFER_NONE, PREFER_SHARED, PREFER_L1, PREFER_EQUAL }; /* As CUfunc_cache. */
enum role { VALUE, CONST_ARRAY, ARRAY, RESULT };

/* One number of each element, or `extra` more in a row, and what it is filled with. */
struct values {
  enum type type;
  long double low, high;
  enum order order;
  const char *member; /* Such as ".mass" in a struct; else null. */
  size_t offset, extra;
  bool one_field; /* This overrides an earlier entry, for `field` alone. */
  size_t field;
};
#define VALUES(...)                                                                                \
  .values = (struct values[]){__VA_ARGS__},                                                        \
  .value_count = sizeof((struct values[]){__VA_ARGS__}) / sizeof(struct values)

/* Each row has `points` points, padded to a multiple of `width`, of `fields` elements each. */
struct shape {
  enum layout layout;
  size_t points, fields, rows, width;
};
#define SINGLE {AOS, 1, 1, 1, 1}

struct argument {
  const char *name;
  enum role role;
  size_t element_bytes;
  struct shape shape;
  const struct values *values;
  size_t value_count;

  /* The rest is set by prepare(). The block is the data with a margin on each side. */
  char *data, *block, *initial_block;
  size_t bytes, block_bytes;
  uint64_t device_data;
  bool written;
};
#define SCALAR(name, type, bytes, value) {name, VALUE, bytes, SINGLE, VALUES({type, value, value})}

struct launch {
  const char *cubin; /* Beside the program. */
  const char *entry;
  unsigned grid[3], block[3], shared_bytes;
  enum cache cache;
  void *function;
};

struct call;
/* Where a call runs. */
struct processor {
  void (*prepare)(struct call *);
  void (*send)(struct argument *);
  void (*fetch)(const struct call *, struct argument *);
  void (*release)(struct argument *);
};
extern const struct processor cpu, gpu;

struct call {
  const char *name;
  struct argument *arguments;
  size_t argument_count;
  const struct processor *processor;
  void (*run)(struct call *);
  struct launch launch; /* On the GPU. */
  void **slots;         /* A pointer to each argument, as cuLaunchKernel takes them. */
};
#define ARGUMENTS(list) .arguments = (list), .argument_count = sizeof(list) / sizeof *(list)

/* One number in an argument. */
struct place {
  size_t row, point, field;
  const struct values *values;
  size_t repeat;
};
/* NOLINTEND(readability-identifier-naming) */

/* For time.c and check.c. */
void time_call(struct call *call, uint64_t seed, unsigned long times);
void launch_and_wait(struct call *call);
/* Returns whether they agree. */
bool check_call(struct call *call, struct call *reference, uint64_t seed, double tolerance);

/* data.c */
size_t padded_points(const struct shape *shape);
char *address_of(const struct argument *argument, struct place place);
long double load(enum type type, const char *address);
void store(enum type type, char *address, long double value);
void fill(struct argument *argument, uint64_t seed, uint64_t margin_seed);
/* Steps through all numbers but padding, a field at a time. Start with a zeroed place. */
bool next_place(const struct argument *argument, struct place *place);
/* The text lasts until the next call. */
const char *describe(const struct argument *argument, struct place place);

/* guards.c */
void allocate(struct argument *argument);
void release(struct argument *argument);
/* Until the next call of this, a crash is blamed on `call`. */
void blame_crashes_on(const struct call *call);
void check_bounds(const struct call *call, const struct argument *argument);
void fail_outside(const struct call *call, const char *verb, const struct argument *argument,
                  ptrdiff_t offset);
__attribute__((format(printf, 2, 3), noreturn)) void fail(int status, const char *format, ...);

/* calls.c */
void prepare(struct call *call, uint64_t seed, uint64_t margin_seed);
/* Runs it on its data as that is now, and looks at what it did. */
void run_and_inspect(struct call *call);
void finish(struct call *call);

#endif

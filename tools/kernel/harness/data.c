/* Where each number of an argument lies, and its seeded value, which is the same in any layout. */
#include "harness.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#define EACH_TYPE(X)                                                                               \
  X(INT8, int8_t)                                                                                  \
  X(INT16, int16_t)                                                                                \
  X(INT32, int32_t)                                                                                \
  X(INT64, int64_t)                                                                                \
  X(UINT8, uint8_t)                                                                                \
  X(UINT16, uint16_t)                                                                              \
  X(UINT32, uint32_t)                                                                              \
  X(UINT64, uint64_t)                                                                              \
  X(FLOAT32, float)                                                                                \
  X(FLOAT64, double)

#define SIZE(name, c_type) [name] = sizeof(c_type),
static const size_t type_bytes[] = {EACH_TYPE(SIZE)};

long double load(enum type type, const char *address) {
#define LOAD(name, c_type)                                                                         \
  if (type == (name)) {                                                                            \
    c_type number;                                                                                 \
    memcpy(&number, address, sizeof number);                                                       \
    return number;                                                                                 \
  }
  EACH_TYPE(LOAD)
  return 0;
}

void store(enum type type, char *address, long double value) {
#define STORE(name, c_type)                                                                        \
  if (type == (name))                                                                              \
    memcpy(address, &(c_type){(c_type)value}, sizeof(c_type));
  EACH_TYPE(STORE)
}

size_t padded_points(const struct shape *shape) {
  return (shape->points + shape->width - 1) / shape->width * shape->width;
}

static size_t index_of(const struct shape *shape, struct place at) {
  const size_t points = padded_points(shape), row = at.row * points * shape->fields;
  if (shape->layout == AOS)
    return row + at.point * shape->fields + at.field;
  if (shape->layout == SOA)
    return row + at.field * points + at.point;
  const size_t tile = at.point / shape->width, lane = at.point % shape->width;
  return row + (tile * shape->fields + at.field) * shape->width + lane;
}

static size_t offset_in_element(struct place at) {
  return at.values->offset + at.repeat * type_bytes[at.values->type];
}

char *address_of(const struct argument *argument, struct place at) {
  return argument->data + index_of(&argument->shape, at) * argument->element_bytes +
         offset_in_element(at);
}

static bool step(size_t *counter, size_t end) { return (*counter = (*counter + 1) % end) != 0; }

bool next_place(const struct argument *argument, struct place *at) {
  const struct shape *shape = &argument->shape;
  if (!at->values)
    return (at->values = argument->values) != NULL;
  if (step(&at->repeat, at->values->extra + 1) || step(&at->point, shape->points) ||
      step(&at->row, shape->rows) || step(&at->field, shape->fields))
    return true;
  return ++at->values < argument->values + argument->value_count && !at->values->one_field;
}

const char *describe(const struct argument *argument, struct place at) {
  static char text[512];
  char repeat[32] = "", row[32] = "", point[96] = "";
  const struct shape *shape = &argument->shape;
  if (at.values->extra)
    snprintf(repeat, sizeof repeat, "[%zu]", at.repeat);
  if (shape->rows > 1)
    snprintf(row, sizeof row, "row %zu, ", at.row);
  if (shape->fields > 1 || shape->rows > 1)
    snprintf(point, sizeof point, " (%spoint %zu, field %zu)", row, at.point, at.field);
  const char *member = at.values->member ? at.values->member : "";
  if (argument->role == RESULT)
    snprintf(text, sizeof text, "%s%s%s", argument->name, member, repeat);
  else
    snprintf(text, sizeof text, "%s[%zu]%s%s%s", argument->name, index_of(shape, at), member,
             repeat, point);
  return text;
}

/* The finaliser of SplitMix64. */
static uint64_t mix(uint64_t state, uint64_t input) {
  state = (state ^ input) + 0x9e3779b97f4a7c15;
  state = (state ^ state >> 30) * 0xbf58476d1ce4e5b9;
  state = (state ^ state >> 27) * 0x94d049bb133111eb;
  return state ^ state >> 31;
}

/* Permutes the numbers up to `last`: each step is one-to-one on the next power of two. */
static uint64_t shuffle(uint64_t number, uint64_t last, uint64_t key) {
  const int bits = 64 - __builtin_clzll(last | 1);
  const uint64_t mask = UINT64_MAX >> (64 - bits);
  do {
    for (uint64_t round = 0; round < 3; ++round) {
      number = (number * (mix(key, round) | 1) + mix(round, ~key)) & mask;
      number ^= number >> (bits + 1) / 2;
    }
  } while (number > last);
  return number;
}

/* The value at `position` of `count`, in the sequence that `key` names. */
static long double value_at(const struct values *values, uint64_t key, uint64_t position,
                            uint64_t count) {
  const long double span = values->high - values->low;
  const bool whole = values->type < FLOAT32;
  long double distance;
  if (values->order == ASCENDING) {
    distance = position + 1 < count ? span * position / (count - 1) : count > 1 ? span : 0;
    distance = whole ? floorl(distance) : distance;
  } else if (whole) {
    const uint64_t last = (uint64_t)span;
    const uint64_t drawn = values->order == SHUFFLED ? position : mix(key, position);
    const uint64_t inside = last == UINT64_MAX ? drawn : drawn % (last + 1);
    distance = values->order == SHUFFLED ? shuffle(inside, last, key) : inside;
  } else {
    distance = span * ((double)(mix(key, position) >> 11) * 0x1p-53);
  }
  const long double value = values->low + distance;
  const long double smallest = values->type == FLOAT32 ? FLT_MIN : DBL_MIN;
  if (whole || value == 0 || fabsl(value) >= smallest)
    return value;
  return values->low > 0 ? smallest : values->high < 0 ? -smallest : 0;
}

/* Padding gets values too, since kernels may compute on whole tiles. */
static void fill_field(struct argument *argument, struct place at, uint64_t key) {
  const struct shape *shape = &argument->shape;
  const size_t points = padded_points(shape), repeats = at.values->extra + 1;
  for (at.row = 0; at.row < shape->rows; ++at.row)
    for (at.point = 0; at.point < points; ++at.point)
      for (at.repeat = 0; at.repeat < repeats; ++at.repeat) {
        const size_t position = (at.row * shape->points + at.point) * repeats + at.repeat;
        store(at.values->type, address_of(argument, at),
              value_at(at.values, key, position, shape->rows * shape->points * repeats));
      }
}

/* With ordinary numbers, which any sum changes: a NaN would survive `y[n] += x[n]`. */
static void fill_margins(struct argument *argument, uint64_t key) {
  struct values noise = argument->values[0];
  noise.order = RANDOM;
  if (noise.type >= FLOAT32)
    noise.low = 3, noise.high = 4;
  else if (argument->role == ARRAY)
    noise.low = 64, noise.high = 127;
  const size_t bytes = type_bytes[noise.type], front = argument->data - argument->block;
  for (size_t offset = 0; offset + bytes <= argument->block_bytes; offset += bytes) {
    if (offset == front)
      offset += argument->bytes;
    if (offset + bytes <= argument->block_bytes)
      store(noise.type, argument->block + offset, value_at(&noise, key, offset, 0));
  }
}

static uint64_t mix_text(uint64_t key, const char *text) {
  while (text && *text)
    key = mix(key, (unsigned char)*text++);
  return key;
}

void fill(struct argument *argument, uint64_t seed, uint64_t margin_seed) {
  const uint64_t key = mix_text(seed, argument->name);
  fill_margins(argument, mix(key, ~margin_seed));
  for (size_t index = 0; index < argument->value_count; ++index) {
    const struct values *values = &argument->values[index];
    for (size_t field = 0; field < argument->shape.fields; ++field)
      if (!values->one_field || values->field == field)
        fill_field(argument, (struct place){.field = field, .values = values},
                   mix(mix_text(key, values->member), field));
  }
}

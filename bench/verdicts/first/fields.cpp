// Whole-field operations, each of which streams its operands from memory again.
// limit: memory
// data: memory
// flags: -O3 -march=native
// advice: fus(e|ing|ion)|merg|combin|one (loop|pass)
#include "../driver.h"

#include <vector>

namespace {
using Field = std::vector<double>;
Field tracer, source;

[[maybe_unused]] void scale(Field &field, double factor) {
  for (double &value : field)
    value *= factor;
}

[[maybe_unused]] void add(Field &field, double factor, const Field &other) {
  for (std::size_t i = 0; i < field.size(); i++)
    field[i] += factor * other[i];
}
} // namespace

void prepare(long bytes) {
  tracer.assign(bytes / 16, uniform());
  source.assign(bytes / 16, uniform());
}

double advance() {
#pragma meter region("decay")
  {
#ifdef TWIN
    for (std::size_t i = 0; i < tracer.size(); i++)
      tracer[i] = (tracer[i] * 0.99 + 0.1 * source[i]) * 0.99;
#else
    scale(tracer, 0.99);
    add(tracer, 0.1, source);
    scale(tracer, 0.99);
#endif
  }
  return tracer[0];
}

// The parsers of --metric and --fail-if. Any text is accepted, or refused with a place in it.
#include "report/diff/Gate.h"
#include "support/InputError.h"

#include <cmath>
#include <cstdint>
#include <cstdlib>

using namespace pragmeter;

namespace {

void require(bool holds) {
  if (!holds)
    std::abort();
}

void exercise(const Expression &expression, const std::string &text) {
  for (const Name &name : expression.names())
    require(name.offset < text.size());
  for (const Number input : {0.0L, -1.5L, 1e300L}) {
    const auto result = expression.evaluate(std::vector(expression.names().size(), input));
    require(!result || std::isfinite(result->value));
  }
}

template <typename Parse> void attempt(const std::string &text, Parse parse) {
  try {
    parse();
  } catch (const InputError &error) {
    require(error.problems.size() == 3 && error.problems[1].ends_with(text) &&
            error.problems[2].ends_with('^'));
  }
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  const std::string text(reinterpret_cast<const char *>(data), size);
  attempt(text, [&] { exercise(Definition(text).expression, text); });
  attempt(text, [&] {
    const Gate gate(text);
    require(std::isfinite(gate.limit));
    if (gate.expression)
      exercise(*gate.expression, text);
    gate.holds(0, 1);
  });
  return 0;
}

#include "tools/peaks/Kernels.h"

#include <utility>

namespace pragmeter::peaks {
namespace {

/// The compiler must take it for read and changed, in a vector register.
#if defined(__x86_64__)
#define PRAGMETER_KEEP(value) asm volatile("" : "+v"(value))
#elif defined(__aarch64__)
#define PRAGMETER_KEEP(value) asm volatile("" : "+w"(value))
#else
#define PRAGMETER_KEEP(value) asm volatile("" : "+m"(value))
#endif

// A macro, because an instruction set is an attribute, which a template cannot take as a parameter.
// NOLINTBEGIN(bugprone-macro-parentheses)
#define PRAGMETER_KERNELS(Name, bytes, attribute)                                                  \
  struct Name {                                                                                    \
    using Doubles [[gnu::vector_size(bytes), gnu::may_alias]] = double;                            \
    using Floats [[gnu::vector_size(bytes)]] = float;                                              \
    static constexpr size_t unrolled = 4;                                                          \
                                                                                                   \
    /* Twelve chains cover the latency of two or three units. */                                   \
    template <typename Vector, size_t... chain>                                                    \
    attribute static double chains(size_t repeats, std::index_sequence<chain...>) {                \
      Vector sums[] = {Vector{} + chain...}, factor = Vector{} + 1, term = {};                     \
      PRAGMETER_KEEP(factor);                                                                      \
      PRAGMETER_KEEP(term);                                                                        \
      for (size_t repeat = 0; repeat < repeats; ++repeat)                                          \
        ((sums[chain] = sums[chain] * factor + term), ...);                                        \
      Vector total = (sums[chain] + ...);                                                          \
      PRAGMETER_KEEP(total);                                                                       \
      constexpr size_t lanes = (bytes) / sizeof total[0];                                          \
      return 2.0 * sizeof...(chain) * lanes * double(repeats);                                     \
    }                                                                                              \
    template <typename Vector> static double arithmetic(size_t repeats) {                          \
      return chains<Vector>(repeats, std::make_index_sequence<12>());                              \
    }                                                                                              \
                                                                                                   \
    template <size_t loads, size_t stores, bool inPlace>                                           \
    attribute static double stream(std::span<double> data, size_t repeats) {                       \
      constexpr size_t arrays = inPlace ? loads : loads + stores;                                  \
      const size_t length = data.size_bytes() / (bytes) / arrays;                                  \
      auto *first = reinterpret_cast<Doubles *>(data.data());                                      \
      Doubles *second = first + length, *target = first + (arrays - 1) * length;                   \
      for (size_t repeat = 0; repeat < repeats; ++repeat) {                                        \
        for (size_t start = 0; start < length; start += unrolled)                                  \
          _Pragma("GCC unroll 4") for (size_t step = 0; step < unrolled; ++step) {                 \
            Doubles value = first[start + step];                                                   \
            if (loads == 2)                                                                        \
              value += second[start + step];                                                       \
            PRAGMETER_KEEP(value);                                                                 \
            if (stores)                                                                            \
              target[start + step] = value;                                                        \
          }                                                                                        \
        asm volatile("" ::: "memory");                                                             \
      }                                                                                            \
      return double((loads + stores) * length * (bytes)) * double(repeats);                        \
    }                                                                                              \
                                                                                                   \
    static const Kernels &all() {                                                                  \
      static const Kernels kernels = {                                                             \
          8 * (bytes),                                                                             \
          arithmetic<Floats>,                                                                      \
          arithmetic<Doubles>,                                                                     \
          {stream<1, 0, false>, stream<1, 1, false>, stream<2, 1, false>, stream<2, 1, true>}};    \
      return kernels;                                                                              \
    }                                                                                              \
  }
// NOLINTEND(bugprone-macro-parentheses)

PRAGMETER_KERNELS(Baseline, 16, );
#ifdef __x86_64__
PRAGMETER_KERNELS(Avx, 32, [[gnu::target("avx")]]);
PRAGMETER_KERNELS(Fma, 32, [[gnu::target("avx,fma")]]);
PRAGMETER_KERNELS(Avx512, 64, [[gnu::target("avx512f,fma")]]);
#endif

} // namespace

const Kernels &bestKernels() {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512f"))
    return Avx512::all();
  if (__builtin_cpu_supports("fma"))
    return Fma::all();
  if (__builtin_cpu_supports("avx"))
    return Avx::all();
#endif
  return Baseline::all();
}

} // namespace pragmeter::peaks

#include "runtime/counters/papi/Releases.h"

#include <cstdint>

#if defined(__x86_64__)
#include <cpuid.h>
#else
#include <sys/auxv.h>
#endif

namespace pragmeter::papi {
namespace {

/// On Arm, the family is the implementer and the model is the part number.
struct Cpu {
  uint32_t family, model;
};

struct Support {
  uint32_t family, firstModel, lastModel;
  Release release;
};

#if defined(__x86_64__)

constexpr Support supports[] = {
    {0x19, 0x10, 0x1f, {7, 1}},                             // Zen 4
    {0x19, 0x60, 0xff, {7, 1}}, {0x1a, 0x00, 0xff, {7, 2}}, // Zen 5
    {0x06, 0x8f, 0x8f, {7, 1}},                             // Sapphire Rapids
    {0x06, 0x7d, 0x7e, {7, 2}},                             // Ice Lake's clients
    {0x06, 0x8c, 0x8d, {7, 2}},                             // Tiger Lake
};

Cpu identify() {
  unsigned signature = 0, unused = 0;
  __get_cpuid(1, &signature, &unused, &unused, &unused);
  return {(signature >> 8 & 0xf) + (signature >> 20 & 0xff),
          (signature >> 4 & 0xf) | (signature >> 12 & 0xf0)};
}

#else

constexpr Support supports[] = {
    {0x41, 0xd0c, 0xd0c, {7, 1}}, // Neoverse N1
    {0x41, 0xd49, 0xd49, {7, 1}}, // Neoverse N2
    {0x41, 0xd40, 0xd40, {7, 1}}, // Neoverse V1
    {0x41, 0xd4f, 0xd4f, {7, 1}}, // Neoverse V2, as in Grace
    {0x41, 0xd08, 0xd08, {7, 2}}, // Cortex-A72
    {0x41, 0xd0b, 0xd0b, {7, 2}}, // Cortex-A76
};

Cpu identify() {
  uint64_t id = 0;
  if (getauxval(AT_HWCAP) & HWCAP_CPUID)
    asm volatile("mrs %0, midr_el1" : "=r"(id));
  return {uint32_t(id >> 24 & 0xff), uint32_t(id >> 4 & 0xfff)};
}

#endif

} // namespace

Release firstReleaseForThisCpu() {
  const auto [family, model] = identify();
  for (const Support &support : supports)
    if (family == support.family && model >= support.firstModel && model <= support.lastModel)
      return support.release;
  return {};
}

} // namespace pragmeter::papi

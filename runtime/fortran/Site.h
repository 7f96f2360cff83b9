// A site as Fortran code holds it. The layouts here are part of the ABI, and never change.
#pragma once

#include <cstdint>
#include <pragmeter/abi.h>

namespace pragmeter {

class Calibration;

/// In Fortran, `integer(kind=8) :: site(4)`, which is all 0 at first but for `skip`.
struct FortranSite {
  int64_t off; ///< Inserted code calls nothing once this is set.
  int64_t skip;
  alignas(int64_t) pragmeter_site *descriptor;
  int64_t reserved;

  pragmeter_site *described() const { return __atomic_load_n(&descriptor, __ATOMIC_ACQUIRE); }
  void switchOff() { __atomic_store_n(&off, 1, __ATOMIC_RELAXED); }

  /// Null if the site is not measured. Fortran cannot put an address in static data, so the rest
  /// of the site comes as a text, which is read on first use:
  ///
  ///   kind,flags,line,id,name,file,function,digest,build,$
  ///
  /// Numbers are decimal, and `%2C` in a string is the byte 0x2C. New fields go before the `$`,
  /// as the last two did, which a text may lack.
  /// Compilers disagree on how to pass a string's length, so it is never used.
  pragmeter_site *describe(const char *text) noexcept;
};
static_assert(sizeof(FortranSite) == 4 * sizeof(int64_t));

/// Measures what Fortran's start and stop add to those of C.
void calibrateEntryPoints(Calibration &calibration);

} // namespace pragmeter

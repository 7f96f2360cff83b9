// What the name of a callee tells about its work.
#pragma once

#include "sites/precision/MathNames.h"
#include "support/Matching.h"
#include "support/StableHash.h"

namespace pragmeter::work {

using support::containsAny, support::isOneOf, support::startsWithAny;

inline bool isOurs(std::string_view symbol) { return startsWithAny(symbol, {"pragmeter_"}); }

inline bool isStart(std::string_view symbol) {
  return startsWithAny(symbol, {"pragmeter_start", "pragmeter_f_start"});
}

/// Fortran's runtimes copy an argument that is not contiguous with these.
inline bool packsArgument(std::string_view symbol) {
  return isOneOf(symbol, {"_gfortran_internal_pack", "_FortranACopyInAssign"});
}
inline bool unpacksArgument(std::string_view symbol) {
  return isOneOf(symbol, {"_gfortran_internal_unpack", "_FortranACopyOutAssign"});
}

/// The services of languages and of OpenMP, which do none of the program's work.
inline bool isService(std::string_view symbol) {
  return isOurs(symbol) ||
         startsWithAny(symbol, {"__kmpc_", "GOMP_", "GOACC_", "omp_get_", "omp_set_", "omp_unset_",
                                "__cxa_", "_Unwind_", "_Znw", "_Zna", "_Zdl", "_Zda", "__errno_",
                                "__stack_chk", "__asan_", "__ubsan_", "__clang_call_terminate",
                                "_gfortran_system_clock_", "_gfortran_cpu_time_"}) ||
         isOneOf(symbol, {"malloc", "calloc", "aligned_alloc", "posix_memalign", "free", "exit",
                          "longjmp", "siglongjmp", "__longjmp_chk", "_setjmp", "__sigsetjmp",
                          "clock_gettime", "gettimeofday", "_FortranAIsContiguous"});
}

/// The `double` name of the math function, or else empty.
inline std::string_view mathFunctionOf(std::string_view symbol) {
  if (isOneOf(symbol, {"__muldc3", "__mulsc3", "__divdc3", "__divsc3"}))
    return "cpow"; // Complex arithmetic in the compiler's library costs as much.
  if (startsWithAny(symbol, {"_gfortran_pow_r", "_gfortran_pow_c"}))
    return "pow";
  if (startsWithAny(symbol, {"_ZGV"}))
    symbol.remove_prefix(symbol.find('_', 1) + 1);
  if (!symbol.empty() && !isMath(symbol) && (symbol.back() == 'f' || symbol.back() == 'l'))
    symbol.remove_suffix(1);
  return isMath(symbol) ? symbol : std::string_view();
}

/// Either kind has the length as its third argument.
enum class MemoryCall { None, Copies, Sets };

inline MemoryCall memoryFunctionOf(std::string_view symbol) {
  return isOneOf(symbol, {"memcpy", "mempcpy", "memmove", "__memcpy_chk", "__memmove_chk"})
             ? MemoryCall::Copies
         : isOneOf(symbol, {"memset", "__memset_chk"}) ? MemoryCall::Sets
                                                       : MemoryCall::None;
}

/// Of a processor's intrinsic.
inline bool onlyMovesOrCompares(std::string_view name) {
  return containsAny(name, {"max", "min", "cmp", "comi", "cvt", "round", "blend", "perm", "movmsk",
                            "vtest", "mxcsr"});
}

/// What a caller and its callee know each other by, in different files.
inline uint64_t tokenFor(std::string_view symbol) {
  // The versions of one function differ after a dot. The top bit keeps a token from being an
  // address.
  return stableHash(symbol.substr(0, symbol.find('.'))) | uint64_t{1} << 63;
}

} // namespace pragmeter::work

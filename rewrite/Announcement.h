// What every CUDA host file gets, from the rewriter or, if it has no site, from the launcher.
#pragma once

namespace pragmeter {

inline constexpr const char *cudaAnnouncement = R"(
__attribute__((__nothrow__, __visibility__("default")))
void __pragmeter_uses_cuda(void) __asm__("pragmeter_uses_cuda");
static __attribute__((__constructor__, __used__, __no_instrument_function__))
void __pragmeter_announce_cuda(void) { __pragmeter_uses_cuda(); }
)";

} // namespace pragmeter

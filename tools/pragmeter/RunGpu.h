// `pragmeter run --gpu`.
#pragma once

namespace pragmeter {

/// Sets the environment so that the commands started from now on load the runtime when they use
/// CUDA or NVRTC. Throws InputError.
void injectIntoCuda();

} // namespace pragmeter

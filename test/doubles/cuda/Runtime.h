// What the two files of the double of libcudart share.
#pragma once

#include "test/doubles/cuda/Machine.h"

namespace cudadouble {

/// Initialises the driver and makes a context current, as the first runtime call of a thread does.
cudaError_t enterContext();
/// Keeps an error for cudaGetLastError.
cudaError_t finish(Call &call, int result);

/// Runs `action` in the thread's context.
template <typename Action> cudaError_t inContext(Call &call, Action action) {
  if (const cudaError_t error = enterContext())
    return finish(call, error);
  if constexpr (std::is_void_v<decltype(action())>)
    return action(), cudaSuccess;
  else
    return finish(call, action());
}

} // namespace cudadouble

// What the two files of the double of libcuda share.
#pragma once

#include "test/doubles/cuda/Machine.h"

namespace cudadouble {

inline CUresult state() {
  return hasShutDown()     ? CUDA_ERROR_DEINITIALIZED
         : isInitialised() ? CUDA_SUCCESS
                           : CUDA_ERROR_NOT_INITIALIZED;
}

inline CUresult contextState() {
  if (state() != CUDA_SUCCESS)
    return state();
  return !currentContext()         ? CUDA_ERROR_INVALID_CONTEXT
         : currentContext()->alive ? CUDA_SUCCESS
                                   : CUDA_ERROR_CONTEXT_IS_DESTROYED;
}

/// Runs `action` if `precondition` is no error.
template <typename Action> CUresult attempt(Call &call, CUresult precondition, Action action) {
  if (precondition == CUDA_SUCCESS)
    action();
  call.result = precondition;
  return precondition;
}

} // namespace cudadouble

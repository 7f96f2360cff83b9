"""Compiles a kernel with NVRTC and launches it ten times, through ctypes as PyFR does.

The argument is NVRTC's library. With a second one, the kernel's result must be right too.
"""

import ctypes
import sys
from ctypes import byref, c_int, c_size_t, c_void_p

SOURCE = b'extern "C" __global__ void count(int *total) { atomicAdd(total, 1); }'


def call(function, *arguments):
    assert function(*arguments) == 0, function.__name__


nvrtc, cuda = ctypes.CDLL(sys.argv[1]), ctypes.CDLL("libcuda.so.1")
program, context, module, kernel, total = (c_void_p() for _ in range(5))
call(nvrtc.nvrtcCreateProgram, byref(program), SOURCE, b"count.cu", 0, None, None)
call(nvrtc.nvrtcCompileProgram, program, 0, None)
ptx = ctypes.create_string_buffer(1 << 16)
call(nvrtc.nvrtcGetPTX, program, ptx)

call(cuda.cuInit, 0)
call(cuda.cuDevicePrimaryCtxRetain, byref(context), 0)
call(cuda.cuCtxSetCurrent, context)
call(cuda.cuModuleLoadData, byref(module), ptx)
call(cuda.cuModuleGetFunction, byref(kernel), module, b"count")
call(cuda.cuMemAlloc_v2, byref(total), c_size_t(4))
result = c_int(0)
call(cuda.cuMemcpyHtoD_v2, total, byref(result), c_size_t(4))
arguments = (c_void_p * 1)(ctypes.addressof(total))
for _ in range(10):
    call(cuda.cuLaunchKernel, kernel, 2, 1, 1, 32, 1, 1, 0, None, arguments, None)
call(cuda.cuCtxSynchronize)
call(cuda.cuMemcpyDtoH_v2, byref(result), total, c_size_t(4))
assert len(sys.argv) < 3 or result.value == 10 * 2 * 32

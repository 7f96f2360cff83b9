// Linked with NVRTC and the driver. It loads one kernel twice, as a framework does that tunes it.
#include <cuda.h>
#include <nvrtc.h>

int main(void) {
  CUcontext context;
  if (cuInit(0) || cuDevicePrimaryCtxRetain(&context, 0) || cuCtxSetCurrent(context))
    return 1;
  for (int build = 0; build < 2; ++build) {
    static char ptx[1 << 16];
    nvrtcProgram program;
    CUmodule module;
    CUfunction kernel;
    if (nvrtcCreateProgram(&program, "__global__ void idle(int) {}", "idle.cu", 0, 0, 0) ||
        nvrtcCompileProgram(program, 0, 0) || nvrtcGetPTX(program, ptx) ||
        cuModuleLoadData(&module, ptx) || cuModuleGetFunction(&kernel, module, "_Z4idlei"))
      return 1;
    for (int launch = 0; launch < 3; ++launch)
      cuLaunchKernel(kernel, 1, 1, 1, 32, 1, 1, 0, 0, (void *[]){&launch}, 0);
  }
  return cuCtxSynchronize();
}

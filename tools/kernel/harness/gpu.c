/* Runs a cubin's kernel through the driver, in the same way whichever compiler made it. */
#define _GNU_SOURCE
#include "harness.h"

#include <cuda.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

/* Far more than the host's margins, since a GPU has no guard pages between allocations. */
enum { MARGIN_BYTES = 1 << 16, MARGIN_BYTE = 0x41 };

static void require(CUresult result, int status, const char *subject, const char *failure) {
  const char *name = "an unknown error";
  if (result == CUDA_SUCCESS)
    return;
  cuGetErrorName(result, &name);
  fail(status, "%s %s: %s", subject, failure, name);
}

static void start_cuda(void) {
  static CUcontext context;
  CUdevice device;
  if (context)
    return;
  require(cuInit(0), 2, "CUDA", "does not start");
  require(cuDeviceGet(&device, 0), 2, "CUDA", "has no device");
  require(cuDevicePrimaryCtxRetain(&context, device), 2, "the GPU", "cannot be used");
  require(cuCtxSetCurrent(context), 2, "the GPU", "cannot be used");
}

static void load_kernel(struct launch *launch) {
  char program[PATH_MAX] = "", path[2 * PATH_MAX];
  if (readlink("/proc/self/exe", program, sizeof program - 1) < 0)
    fail(2, "cannot find this program's directory");
  snprintf(path, sizeof path, "%s/%s", dirname(program), launch->cubin);
  CUmodule module;
  CUfunction function;
  require(cuModuleLoad(&module, path), 2, launch->cubin, "does not load; check --arch");
  require(cuModuleGetFunction(&function, module, launch->entry), 2, launch->entry, "is missing");
  require(cuFuncSetCacheConfig(function, (CUfunc_cache)launch->cache), 2, "--cache", "is refused");
  if (launch->shared_bytes)
    require(cuFuncSetAttribute(function, CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                               (int)launch->shared_bytes),
            2, "--shared", "is too much");
  launch->function = function;
}

static void prepare_gpu(struct call *call) {
  start_cuda();
  load_kernel(&call->launch);
  for (size_t index = 0; index < call->argument_count; ++index) {
    struct argument *argument = &call->arguments[index];
    if (argument->role == VALUE)
      continue;
    const size_t bytes = argument->bytes + 2 * (size_t)MARGIN_BYTES;
    CUdeviceptr block;
    require(cuMemAlloc(&block, bytes), 2, argument->name, "does not fit on the GPU");
    require(cuMemsetD8(block, MARGIN_BYTE, bytes), 2, argument->name, "cannot be set");
    argument->device_data = block + MARGIN_BYTES;
    call->slots[index] = &argument->device_data;
  }
}

static void send(struct argument *argument) {
  require(cuMemcpyHtoD(argument->device_data, argument->data, argument->bytes), 2, argument->name,
          "cannot be copied");
  require(cuCtxSynchronize(), 2, argument->name, "cannot be copied");
}

static void check_margin(const struct call *call, const struct argument *argument,
                         ptrdiff_t start) {
  static char margin[MARGIN_BYTES];
  require(cuMemcpyDtoH(margin, argument->device_data + start, sizeof margin), 2, argument->name,
          "cannot be copied");
  for (ptrdiff_t offset = 0; offset < MARGIN_BYTES; ++offset)
    if (margin[offset] != MARGIN_BYTE)
      fail_outside(call, "wrote to", argument, start + offset);
}

static void fetch(const struct call *call, struct argument *argument) {
  require(cuMemcpyDtoH(argument->data, argument->device_data, argument->bytes), 2, argument->name,
          "cannot be copied");
  check_margin(call, argument, (ptrdiff_t)argument->bytes);
  check_margin(call, argument, -MARGIN_BYTES);
}

static void free_gpu_copy(struct argument *argument) {
  cuMemFree(argument->device_data - MARGIN_BYTES);
}

void launch_and_wait(struct call *call) {
  const struct launch *how = &call->launch;
  require(cuLaunchKernel(how->function, how->grid[0], how->grid[1], how->grid[2], how->block[0],
                         how->block[1], how->block[2], how->shared_bytes, NULL, call->slots, NULL),
          1, call->name, "cannot be launched with this --grid, --block and --shared");
  require(cuCtxSynchronize(), 1, call->name, "crashed");
}

const struct processor gpu = {prepare_gpu, send, fetch, free_gpu_copy};

/* An NVTX tool, as NVTX_INJECTION64_PATH names one. It prints the ranges with their depths. */
#define NVTX_NO_IMPL
#include <errno.h>
#include <stdio.h>
#if __has_include(<nvtx3/nvToolsExt.h>)
#include <nvtx3/nvToolsExt.h>

static int depth;

static int push(const char *name) {
  printf("range %d %s\n", depth, name);
  errno = EIO;
  return depth++;
}

static int pop(void) {
  printf("end %d\n", --depth);
  return depth;
}

int InitializeInjectionNvtx2(NvtxGetExportTableFunc_t exportTable) {
  const NvtxExportTableCallbacks *callbacks = exportTable(NVTX_ETID_CALLBACKS);
  NvtxFunctionTable table = NULL;
  unsigned size = 0;
  if (!callbacks->GetModuleFunctionTable(NVTX_CB_MODULE_CORE, &table, &size))
    return 0;
  *table[NVTX_CBID_CORE_RangePushA] = (NvtxFunctionPointer)push;
  *table[NVTX_CBID_CORE_RangePop] = (NvtxFunctionPointer)pop;
  return 1;
}
#endif

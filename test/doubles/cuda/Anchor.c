/* Makes a program depend on each of the doubles. */
#include "test/doubles/cuda/Control.h"

extern int cudaDeviceSynchronize(void);

__attribute__((used)) static void (*const anchors[])(void) = {(void (*)(void))cudaDeviceSynchronize,
                                                              (void (*)(void))doubleKernelTakes,
                                                              (void (*)(void))doubleDelivered};

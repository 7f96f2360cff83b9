// For a build without the CUDA toolkit, and for the static runtime.
#include "runtime/connect/Connect.h"

void pragmeter::connectNvtx() {}

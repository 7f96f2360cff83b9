// Makes the runtime the tool of Kokkos and of NVTX, unless the user has chosen another.
#pragma once

#include <pragmeter/abi.h>

namespace pragmeter {

/// At start-up. `isPreloaded` if the program was not linked with the runtime.
void connectKokkos(bool isPreloaded);
void connectNvtx();

/// Names connect.so in that variable, unless it has a value.
void offerConnector(const char *variable);

} // namespace pragmeter

#include "runtime/connect/Connect.h"

#include "runtime/system/Environment.h"
#include "runtime/system/Loader.h"

#include <unistd.h>

namespace pragmeter {

void offerConnector(const char *variable) {
  if (!environment(variable).empty())
    return;
  if (const std::string file = companionFile("connect.so"); access(file.c_str(), R_OK) == 0)
    setEnvironment(variable, file);
}

} // namespace pragmeter

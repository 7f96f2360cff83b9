#include "support/InputError.h"
#include "support/commands/Prefix.h"
#include "tools/pragmeter/Commands.h"

#include <cstdio>

namespace pragmeter {

int flagsCommand() {
  std::filesystem::path config = installPrefix() / "pragmeter.cfg";
  if (!std::filesystem::exists(config))
    throw InputError(config.string() + " is missing; link to the pragmeter command rather than "
                                       "copying it out of its directory");
  std::printf("--config=%s\n", config.c_str());
  return 0;
}

} // namespace pragmeter

#include "runtime/process/Process.h"

#include "runtime/memory/Shared.h"
#include "runtime/system/Clock.h"

#include <atomic>
#include <unistd.h>

namespace pragmeter {
namespace {

constinit std::atomic<const Configuration *> configuration = nullptr; // Null unless measuring.

} // namespace

void beginLife(bool forked) {
  Life &life = board().life = {getpid(), forked};
  randomTag().copy(life.tag, sizeof life.tag - 1);
  if (configuration) // A child starts at 0, and a fork must stay cheap.
    life.traffic = IoBytes();
  else
    life.traffic = trafficOf(0);
  restartClock();
}

void restartClock() {
  board().life.startedUnixMicros = unixMicroseconds();
  board().life.startedNanoseconds = monotonicNanoseconds();
}

void beginMeasuring(const Configuration &configured) { configuration = &configured; }
bool isMeasuring() { return configuration; }
bool isOwnProcess() { return ownsFigures() && board().life.pid == getpid(); }

const Settings &settings() { return configuration.load()->settings; }
const Job &job() { return configuration.load()->job; }
const std::string &outputDirectory() { return configuration.load()->outputDirectory; }
const std::string &defaultDirectory() { return configuration.load()->defaultDirectory; }

uint64_t nanosecondsSinceStart(const Life &life) {
  return monotonicNanoseconds() - life.startedNanoseconds;
}

Process describeProcess(const Life &life) {
  Process process;
  process.run = job().run;
  process.program = configuration.load()->program;
  process.host = hostName();
  process.pid = life.pid;
  process.forked = life.forked;
  if (!life.forked) {
    process.rank = job().rank;
    process.size = job().size;
  }
  process.startedUnixMicros = life.startedUnixMicros;
  return process;
}

} // namespace pragmeter

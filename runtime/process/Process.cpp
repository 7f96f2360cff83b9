#include "runtime/process/Process.h"

#include "runtime/system/Clock.h"
#include "runtime/system/Machine.h"

#include <atomic>
#include <unistd.h>

namespace pragmeter {
namespace {

/// What starts afresh in a forked child.
struct Life {
  pid_t pid = 0;
  bool forked = false;
  uint64_t startedUnixMicros = 0;
  uint64_t startedNanoseconds = 0;
  Node *openAtFork = nullptr;
};

constinit std::atomic<const Configuration *> configuration = nullptr; // Null unless measuring.
constinit Life life;
constinit std::atomic<bool> enteredRegion = false;
constinit std::atomic<bool> hasCollectors = false;

} // namespace

void beginLife(bool forked, Node *openAtFork) {
  life = {getpid(), forked, unixMicroseconds(), monotonicNanoseconds(), openAtFork};
  enteredRegion = false;
}

void beginMeasuring(const Configuration &configured) { configuration = &configured; }
void noteFirstRegion() { enteredRegion = true; }
bool isMeasuring() { return configuration; }
bool isForkedChild() { return life.forked; }
bool isOwnProcess() { return life.pid == getpid(); }

const Settings &settings() { return configuration.load()->settings; }
const Job &job() { return configuration.load()->job; }
const std::string &outputDirectory() { return configuration.load()->outputDirectory; }
uint64_t nanosecondsSinceStart() { return monotonicNanoseconds() - life.startedNanoseconds; }
bool hasEnteredRegion() { return enteredRegion; }
void noteCollectors() { hasCollectors = true; }
bool linksCollectors() { return hasCollectors; }
Node *regionOpenAtFork() { return life.openAtFork; }

Process describeProcess() {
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

// Runs other programs.
#pragma once

#include <string>
#include <vector>

namespace pragmeter {

using Words = std::vector<std::string>;

inline Words operator+(Words words, const Words &more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

/// Paths for the standard streams. An empty one is left as it is.
struct Streams {
  std::string input = {}, output = {}, errors = {};
};

/// The program could not be started.
struct StartFailure {
  std::string message;
  int status;
};

/// Thrown once a signal has ended the child, so that temporary files are removed on the way out.
struct Interrupted {
  int signal;
};

/// From now on, the signals that end a build are passed to the child, and then throw Interrupted.
void deferSignals();
/// Throws if such a signal has come.
void checkSignals();
[[noreturn]] void dieBy(int signal);

/// Returns the exit status as a shell gives it.
int run(const Words &command, const Streams &streams = {});

struct Limits {
  unsigned processorSeconds, elapsedSeconds;
  size_t residentBytes;
};

struct Ending {
  int status;
  enum class Limit { None, Time, Memory } passed = Limit::None;
};

/// Kills the command if it passes a limit. Time for which this process is stopped does not count.
Ending runWithin(const Limits &limits, const Words &command, const Streams &streams);
/// Both of the command's output streams, in the C locale.
std::string ask(const Words &command);
/// Replaces this process. Returns only on failure, with errno set.
void execute(const Words &command);
/// As a shell gives it for that errno.
int statusOfFailedStart(int error);
/// Replaces this process, or throws StartFailure.
[[noreturn]] void become(const Words &command);

} // namespace pragmeter

// Drives the ABI by hand. Another thread saves the profile every millisecond meanwhile.
#pragma once

#include "profile/Profile.h"
#include "runtime/process/Board.h"

#include <gtest/gtest.h>
#include <pragmeter/abi.h>

namespace pragmeter::test {

/// The tests share one process, so each needs names of its own.
pragmeter_site makeSite(const char *name, uint32_t flags = 0, uint64_t skip = 0);

class Scope {
public:
  explicit Scope(pragmeter_site &site) : token(pragmeter_start(&site, nullptr)) {}
  ~Scope() {
    if (token)
      pragmeter_stop(token);
  }
  Scope(const Scope &) = delete;
  Scope &operator=(const Scope &) = delete;

private:
  pragmeter_token token;
};

inline uint64_t timesRecorded(Incident incident) { return board().incidents[size_t(incident)]; }

Profile snapshot();
/// Each thread's row for a path such as "outer/inner".
std::vector<Row> rowsOf(const Profile &profile, const std::string &path);
/// The same, where exactly one thread has the path.
Row rowOf(const std::string &path);
uint64_t callsOf(const std::string &path);

} // namespace pragmeter::test

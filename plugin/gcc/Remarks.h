// Listens to what the vectoriser says of one function.
#pragma once

#include "plugin/gcc/Gcc.h"

namespace pragmeter::gcc {

class Remarks {
public:
  /// Just before the pass runs.
  void listen(opt_pass *vectoriser);
  /// After it has. Returns what it said of each loop that it left, by "FILE:LINE:COLUMN". The user
  /// still gets all that -fopt-info asked for.
  std::map<std::string, std::string> finish();
  bool isListening() const { return dump; }

private:
  void forward(const std::string &message) const;

  dump_file_info *dump = nullptr;
  dump_file_info asked;
  char *text = nullptr;
  size_t size = 0;
};

} // namespace pragmeter::gcc

// What the compiler knows about the code in one file, for the report to show where it is hot.
#pragma once

#include "plugin/gcc/Promotions.h"
#include "plugin/gcc/Remarks.h"

namespace pragmeter::gcc {

class Findings : public FindingList {
public:
  /// Before a function is optimised.
  void begin(function *body);
  /// Before each pass.
  void await(opt_pass *pass);

  // Each returns the number of a finding.
  std::optional<unsigned> whyScalar(loop_p node);
  std::optional<unsigned> promotionAt(const gimple *statement);

private:
  Remarks remarks;
  std::map<std::string, std::string> said;
  Promotions promotions;
};

} // namespace pragmeter::gcc

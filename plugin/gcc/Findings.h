// What the compiler knows about the code in one file, for the report to show where it is hot.
#pragma once

#include "plugin/gcc/Loops.h"
#include "plugin/gcc/Names.h"
#include "plugin/gcc/Promotions.h"
#include "plugin/gcc/Remarks.h"

namespace pragmeter::gcc {

class Findings : public FindingList {
public:
  /// Before any function is optimised or inlined.
  void readSource(function *body);
  /// Before a function is optimised.
  void begin(function *body);
  void findStrides(function *body);
  /// Before each pass.
  void await(opt_pass *pass);

  Concerns concerning(loop_p node);
  // Each returns the number of a finding.
  std::optional<unsigned> copyByMemcpy(const gimple *statement);
  unsigned packingBy(const gcall *call);
  std::optional<unsigned> promotionAt(const gimple *statement);

private:
  std::optional<unsigned> whyScalar(const Loop &loop);
  const Copy *copyAt(const gimple *statement) const;
  void addCopy(const Loop &loop, Concerns &concerns);

  ArrayNames names;
  std::map<Place, Copy> copies;
  std::multimap<location_t, unsigned> strides; ///< By the places of their accesses.
  Remarks remarks;
  std::map<std::string, std::string> said;
  Promotions promotions;
};

} // namespace pragmeter::gcc

#include "sites/bind/Templates.h"

#include <clang/AST/Decl.h>

using namespace clang;

namespace pragmeter {

void Templates::see(const std::vector<Site> &sites, const FunctionDecl &function,
                    Pragmas &pragmas) {
  // Such a site counts the regions around it, so none can go later.
  const bool isFinal = llvm::any_of(
      sites, [](const Site &site) { return site.flags & PRAGMETER_SITE_AFTER_SETJMP; });
  const bool isInstance = function.isTemplateInstantiation();
  if (isInstance == function.isDependentContext())
    return;
  for (const Site &site : sites) {
    if (!site.isChosen())
      continue;
    Verdicts &verdicts = byAnchor[site.anchor];
    if (isInstance) {
      verdicts.isChosen |= !site.pragma->failed;
      // Errors may have left it smaller than it is.
      verdicts.isRefused |= site.pragma->failed && !pragmas.followErrors();
    } else if (isFinal && site.doubt) {
      pragmas.reject(*site.pragma, site.doubt);
    } else if (!isFinal && !site.pragma->failed) {
      verdicts.written = site;
    }
  }
}

std::vector<Templates::Withdrawn> Templates::withdrawn() const {
  std::vector<Withdrawn> all;
  for (const auto &[anchor, verdicts] : byAnchor) {
    const auto &[written, isChosen, isRefused] = verdicts;
    if (written && (isChosen == isRefused ? written->doubt != nullptr : isRefused))
      all.push_back({&*written, isRefused ? nullptr : written->doubt});
  }
  return all;
}

} // namespace pragmeter

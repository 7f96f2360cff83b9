// A rewriter edits a template's text, which all its instances share. Only they know what they call
// and how long their loops are, so where they agree on a site, they overrule the template.
#pragma once

#include "sites/bind/Site.h"

#include <map>

namespace pragmeter {

class Templates {
public:
  /// Notes what --auto chose in a template or an instance, and what it left out.
  void see(const std::vector<Site> &sites, const clang::FunctionDecl &function, Pragmas &pragmas);

  struct Withdrawn {
    const Site *site;
    const char *reason; ///< Null if an instance has given its own.
  };

  /// The templates' sites that do not stand after all. For the end of the file.
  std::vector<Withdrawn> withdrawn() const;

private:
  struct Verdicts {
    std::optional<Site> written;
    bool isChosen = false, isRefused = false; ///< In some instance.
  };

  std::map<clang::SourceLocation, Verdicts> byAnchor;
};

} // namespace pragmeter

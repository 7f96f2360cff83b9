#include "sites/bind/Steps.h"

using namespace clang;

namespace pragmeter {
namespace {

bool holds(const Site &site, const Stmt *statement, const Outline &outline) {
  return llvm::any_of(site.statements, [&](Stmt *part) {
    return labelled(part) ? part == statement : outline.encloses(part, statement);
  });
}

bool encloses(const Site &outer, const Site &inner, const FunctionScope &scope) {
  if (outer.end)
    return scope.pragmas.isBefore(inner.pragma->location, outer.end->location);
  return holds(outer, inner.statements.empty() ? inner.block : inner.statements[0], scope.outline);
}

} // namespace

void nest(std::vector<Site> &sites, const FunctionScope &scope) {
  std::vector<const Site *> open;
  for (Site &site : sites) {
    if (site.shape == Site::Shape::Point)
      continue;
    while (!open.empty() && !encloses(*open.back(), site, scope))
      open.pop_back();
    const Site *outer = open.empty() ? nullptr : open.back();
    if (site.flags & PRAGMETER_SITE_AFTER_SETJMP)
      site.depth = open.size();
    // Regions must close from the inside out, be it by explicit stops or by cleanups.
    site.stopsAtExits = site.hoistTo || (outer && outer->stopsAtExits);
    if (site.hoistTo && outer && !holds(*outer, site.hoistTo, scope.outline))
      site.hoistWith = outer->pragma;
    open.push_back(&site);
  }
}

} // namespace pragmeter

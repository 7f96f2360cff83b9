#include "sites/read/SiteTokens.h"

#include "sites/read/Heads.h"

#include <algorithm>

using namespace clang;

namespace pragmeter {
namespace {

/// Compiler wrappers name MPI's headers with -I, as if they were the user's.
bool isOfMpi(StringRef file) {
  return file.ends_with("/mpicxx.h") || file.contains("/ompi/mpi/cxx/");
}

} // namespace

SiteTokens::SiteTokens(const SourceManager &sources, const LangOptions &language)
    : kinds(sources), sources(sources), readsLaunches(!language.HIP && !language.CUDAIsDevice),
      readsOpenMP(language.OpenMP && !language.OpenMPSimd && !language.OpenMPIsTargetDevice) {}

void SiteTokens::seeOpenMP(const Token &token) {
  if (token.is(tok::identifier)) {
    if (isWord(token, "target") && (directiveStart.isValid() || inNestedDirective))
      add({inNestedDirective ? token.getLocation() : directiveStart, PRAGMETER_SITE_OFFLOAD});
    inNestedDirective |= isWord(token, "directive") || isWord(token, "metadirective");
  } else if (token.isOneOf(tok::semi, tok::annot_pragma_openmp_end)) {
    inNestedDirective = false;
  }
  directiveStart = token.is(tok::annot_pragma_openmp) ? token.getLocation() : SourceLocation();
}

bool SiteTokens::isUsers(SourceLocation location) const {
  if (location.isInvalid() || sources.isInSystemHeader(location))
    return false;
  const char *file = sources.getPresumedLoc(location).getFilename();
  const auto [known, isNew] = inToolkit.try_emplace(file);
  if (isNew)
    known->second = isInCudaToolkit(file) || isOfMpi(file);
  return !known->second;
}

void SiteTokens::add(SiteToken siteToken) {
  if (!isUsers(siteToken.location))
    return;
  const size_t place = before(siteToken.location).size();
  if (place < inOrder.size() && inOrder[place].location == siteToken.location)
    return;
  inOrder.insert(inOrder.begin() + place, siteToken);
  kinds.add(std::to_string(siteToken.kind), siteToken.location);
}

ArrayRef<SiteToken> SiteTokens::before(SourceLocation location) const {
  const auto end = std::ranges::partition_point(inOrder, [&](const SiteToken &siteToken) {
    return sources.isBeforeInTranslationUnit(siteToken.location, location);
  });
  return all().take_front(end - inOrder.begin());
}

ArrayRef<SiteToken> SiteTokens::within(SourceRange range) const {
  if (range.isInvalid())
    return {};
  const ArrayRef<SiteToken> upToEnd = before(range.getEnd());
  return upToEnd.drop_front(std::min(before(range.getBegin()).size(), upToEnd.size()));
}

} // namespace pragmeter

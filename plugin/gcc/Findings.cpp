#include "plugin/gcc/Findings.h"

#include "plugin/gcc/Callees.h"
#include "plugin/gcc/Copies.h"
#include "plugin/gcc/Operations.h"
#include "plugin/gcc/Reasons.h"
#include "plugin/gcc/Strides.h"

namespace pragmeter::gcc {
namespace {

/// As the vectoriser writes it.
std::string labelOf(const expanded_location &at) {
  return std::string(at.file) + ':' + std::to_string(at.line) + ':' + std::to_string(at.column);
}

} // namespace

void Findings::readSource(function *body) {
  names.read(body);
  if (isFortran(body))
    copies.merge(copiesIn(body));
}

void Findings::begin(function *body) {
  said.clear();
  strides.clear();
  promotions = promotionsIn(body);
}

void Findings::findStrides(function *body) {
  for (const auto &[location, finding] : stridesIn(body, names))
    strides.emplace(location, numberOf(withFixOfPacking(finding, copies)));
}

void Findings::await(opt_pass *pass) {
  if (remarks.isListening())
    said = remarks.finish();
  if (pass->name && std::string_view(pass->name) == "vect")
    remarks.listen(pass);
}

Concerns Findings::concerning(loop_p node) {
  Concerns concerns;
  if (!loop_outer(node) || node->inner)
    return concerns;
  const Loop loop(node);
  if (const std::optional<unsigned> finding = whyScalar(loop))
    concerns.allWork.insert(*finding);
  for (const gimple *statement : loop.statements())
    if (gimple_vuse(statement))
      for (auto [at, end] = strides.equal_range(gimple_location(statement)); at != end; ++at)
        concerns.allWork.insert(at->second);
  addCopy(loop, concerns);
  return concerns;
}

const Copy *Findings::copyAt(const gimple *statement) const {
  const auto found = copies.empty() ? copies.end() : copies.find(placeOf(statement));
  return found == copies.end() ? nullptr : &found->second;
}

/// If the loop is one that the compiler made for a statement with a temporary.
void Findings::addCopy(const Loop &loop, Concerns &concerns) {
  const Copy *copy = nullptr;
  bool computes = false;
  for (gimple *statement : loop.statements()) {
    if (const auto *call = dyn_cast<gcall *>(statement);
        call && (!isOpen(call) || memoryCallOf(call) != MemoryCall::None))
      return;
    if (gimple_vuse(statement) && placeOf(statement).line) {
      const Copy *own = copyAt(statement);
      if (!own || (copy && own != copy))
        return;
      copy = own;
    }
    for (const Charge &charge : chargesFor(statement))
      computes |= charge.cost.flops() || charge.cost.counts[PRAGMETER_WORK_MATH_CALLS];
  }
  if (copy && (!computes || copy->concernsStores))
    (computes ? concerns.stores : concerns.allWork).insert(numberOf(copy->finding));
}

std::optional<unsigned> Findings::copyByMemcpy(const gimple *statement) {
  const auto *call = dyn_cast<const gcall *>(statement);
  tree length = call && memoryCallOf(call) == MemoryCall::Copies ? gimple_call_arg(call, 2)
                : gimple_store_p(statement) ? TYPE_SIZE_UNIT(TREE_TYPE(gimple_get_lhs(statement)))
                                            : nullptr;
  if (!length || (tree_fits_uhwi_p(length) && tree_to_uhwi(length) <= smallTemporary))
    return std::nullopt;
  const Copy *copy = copyAt(statement);
  return copy ? std::optional(numberOf(copy->finding)) : std::nullopt;
}

unsigned Findings::packingBy(const gcall *call) {
  const Copy *copy = copyAt(call);
  return numberOf(copy ? copy->finding : packingOf({}, placeOf(call)));
}

std::optional<unsigned> Findings::whyScalar(const Loop &loop) {
  // The vectoriser names a loop by the test that ends it, or else by its first statement.
  std::vector<gimple *> marks = loop.exitTests();
  for (gimple *statement : loop.statements())
    marks.push_back(statement);
  std::optional<expanded_location> place;
  const std::string *words = nullptr;
  for (const gimple *mark : marks) {
    const expanded_location at = expand_location(gimple_location(mark));
    if (!at.file || !at.line)
      continue;
    if (const auto found = said.find(labelOf(at)); found != said.end()) {
      place = at;
      words = &found->second;
      break;
    }
    place = place.value_or(at);
  }
  const std::optional<Reason> reason = place ? reasonFor(loop, words) : std::nullopt;
  if (!reason)
    return std::nullopt;
  return numberOf({PRAGMETER_FINDING_NOT_VECTORISED, place->file, unsigned(place->line),
                   reason->text, reason->fix});
}

std::optional<unsigned> Findings::promotionAt(const gimple *statement) {
  const auto found = promotions.find(LOCATION_LOCUS(gimple_location(statement)));
  return found == promotions.end() ? std::nullopt : std::optional(numberOf(found->second));
}

} // namespace pragmeter::gcc

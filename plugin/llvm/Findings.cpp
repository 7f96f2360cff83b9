#include "plugin/llvm/Findings.h"

#include "plugin/llvm/Callees.h"
#include "plugin/llvm/Cost.h"
#include "plugin/llvm/Strides.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DiagnosticHandler.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/Path.h>

using namespace llvm;

namespace pragmeter::work {
namespace {

constexpr StringRef vectoriser = "loop-vectorize";

std::string baseName(StringRef path) { return sys::path::filename(path).str(); }

bool isScalar(const Loop &loop) {
  return none_of(loop.blocks(), [](const BasicBlock *block) {
    return any_of(*block, [](const Instruction &one) { return one.getType()->isVectorTy(); });
  });
}

} // namespace

/// Stands in front of the compiler's own handler, which still sees all that it asked for.
class Findings::Listener : public DiagnosticHandler {
public:
  Listener(Findings &findings, std::unique_ptr<DiagnosticHandler> next)
      : next(std::move(next)), findings(findings) {}

  bool handleDiagnostics(const DiagnosticInfo &diagnostic) override {
    const auto *remark = dyn_cast<DiagnosticInfoIROptimization>(&diagnostic);
    if (remark && remark->getPassName() == vectoriser) {
      take(*remark);
      if (!next->isAnyRemarkEnabled(vectoriser) && remark->getSeverity() == DS_Remark)
        return true;
    }
    // That pass comes after the survey, and may have taken its advice.
    if (remark && remark->getRemarkName() == "Interchanged")
      findings.surveyed[&remark->getFunction()].strides.clear();
    return next->handleDiagnostics(diagnostic);
  }
  bool isAnalysisRemarkEnabled(StringRef pass) const override {
    return pass == vectoriser || next->isAnalysisRemarkEnabled(pass);
  }
  bool isMissedOptRemarkEnabled(StringRef pass) const override {
    return pass == vectoriser || next->isMissedOptRemarkEnabled(pass);
  }
  bool isPassedOptRemarkEnabled(StringRef pass) const override {
    return next->isPassedOptRemarkEnabled(pass);
  }
  bool isAnyRemarkEnabled() const override { return true; }

  std::unique_ptr<DiagnosticHandler> next;

private:
  /// Analyses name the offending instruction. The verdict after them names the loop.
  void take(const DiagnosticInfoIROptimization &remark) {
    const std::string message = remark.getMsg();
    StringRef text = StringRef(message).split('\n').first.split(". Use #pragma").first;
    const bool isObstacle = text.consume_front("loop not vectorized: ");
    const StringRef name = remark.getRemarkName();
    if (std::exchange(function, &remark.getFunction()) != function)
      reason.clear();
    if (reason.empty() && (isObstacle || name == "VectorizationNotBeneficial"))
      reason = text.rtrim(". ");
    const bool isVerdict =
        name.starts_with("Missed") || name == "VectorizationNotBeneficial" || name == "AllDisabled";
    if (!isVerdict)
      return;
    if (const DiagnosticLocation at = remark.getLocation(); at.isValid() && !reason.empty())
      findings.reasons.try_emplace(
          {function, {baseName(at.getRelativePath()), at.getLine(), at.getColumn()}}, reason);
    reason.clear();
  }

  Findings &findings;
  const Function *function = nullptr;
  std::string reason;
};

void Findings::listen(LLVMContext &context, bool isBelowO2) {
  this->isBelowO2 = isBelowO2;
  for (const Promotion &promotion : options->promotions)
    for (unsigned line = promotion.firstLine; line <= promotion.lastLine; ++line)
      promotions.try_emplace({baseName(promotion.file), line, 0},
                             Finding{PRAGMETER_FINDING_PROMOTION, promotion.file, promotion.line,
                                     promotion.text, promotion.fix});
  auto own = std::make_unique<Listener>(*this, context.getDiagnosticHandler());
  listener = own.get();
  context.setDiagnosticHandler(std::move(own));
}

void Findings::stopListening(LLVMContext &context) {
  if (listener && context.getDiagHandlerPtr() == listener)
    context.setDiagnosticHandler(std::move(listener->next));
  listener = nullptr;
}

Findings::Origin Findings::originOf(const DILocation &at) {
  return {at.getScope(), at.getInlinedAt(), at.getLine(), at.getColumn()};
}

void Findings::survey(Function &function) {
  Surveyed &found = surveyed[&function] = {};
  ArrayNames arrays(function, options->arrays);
  if (isFortran(function))
    found.copies = copiesIn(function, arrays);
  for (const auto &[access, finding] : stridesIn(function, arrays))
    if (const DILocation *at = access->getDebugLoc().get(); at && at->getLine())
      found.strides.emplace(originOf(*at), numberOf(withFixOfPacking(finding, found.copies)));
}

void Findings::begin(Function &function, const TargetLibraryInfo &library) {
  // ThinLTO leaves vectorisation to the link.
  if (!surveyed.contains(&function))
    survey(function);
  current = &surveyed[&function];
  this->library = &library;
  names.emplace(function, options->arrays);
}

Concerns Findings::concerning(const Loop &loop) {
  Concerns concerns;
  if (const std::optional<unsigned> finding = isScalar(loop) ? whyScalar(loop) : std::nullopt)
    concerns.allWork.insert(*finding);
  for (const BasicBlock *block : loop.blocks())
    for (const Instruction &instruction : *block)
      if (const DILocation *at = instruction.getDebugLoc().get();
          at && instruction.mayReadOrWriteMemory())
        for (const auto &[origin, finding] :
             make_range(current->strides.equal_range(originOf(*at))))
          concerns.allWork.insert(finding);
  if (!current->copies.empty())
    addCopy(loop, concerns);
  return concerns;
}

const Copy *Findings::copyAt(const Instruction &instruction) const {
  if (current->copies.empty())
    return nullptr;
  const auto found = current->copies.find(placeOf(instruction.getDebugLoc().get()));
  return found == current->copies.end() ? nullptr : &found->second;
}

/// If the loop is one that the compiler made for a statement with a temporary.
void Findings::addCopy(const Loop &loop, Concerns &concerns) {
  const Copy *copy = nullptr;
  bool computes = false;
  for (BasicBlock *block : loop.blocks())
    for (Instruction &instruction : *block) {
      if (const auto *call = dyn_cast<CallBase>(&instruction);
          call && (memoryCallOf(*call) != MemoryCall::None ||
                   (!isa<IntrinsicInst>(call) && mathNameOf(*call).empty())))
        return;
      const Cost cost = chargeFor(instruction).cost;
      if (cost.bytes() && placeOf(instruction.getDebugLoc().get()).line) {
        const Copy *own = copyAt(instruction);
        if (!own || (copy && own != copy))
          return;
        copy = own;
      }
      computes |= cost.flops() || cost.counts[PRAGMETER_WORK_MATH_CALLS];
    }
  if (copy && (!computes || copy->concernsStores))
    (computes ? concerns.stores : concerns.allWork).insert(numberOf(copy->finding));
}

std::optional<unsigned> Findings::copyByMemcpy(const Instruction &instruction) {
  const auto *call = dyn_cast<MemTransferInst>(&instruction);
  const Copy *copy = call ? copyAt(instruction) : nullptr;
  const auto *length = copy ? dyn_cast<ConstantInt>(call->getLength()) : nullptr;
  if (!copy || (length && length->getZExtValue() <= smallTemporary))
    return std::nullopt;
  return numberOf(copy->finding);
}

std::optional<unsigned> Findings::copyByRuntime(const CallBase &call) {
  if (!copiesArgument(call)) {
    const Copy *copy = copyAt(call);
    return copy ? std::optional(numberOf(copy->finding)) : std::nullopt;
  }
  // Both calls have the descriptor of the temporary, and the first has the array's after it.
  const bool packs = packsArgument(nameOf(call));
  const Value *array = call.getArgOperand(packs);
  for (const User *user : call.getArgOperand(!packs)->users())
    if (const auto *first = dyn_cast<CallBase>(user);
        !packs && first && packsArgument(nameOf(*first)))
      array = first->getArgOperand(1);
  return numberOf(packingOf({names->ofDescriptor(array)}, placeOf(call.getDebugLoc().get())));
}

std::optional<unsigned> Findings::whyScalar(const Loop &loop) {
  const DILocation *at = loop.getStartLoc().get();
  const auto found =
      at ? reasons.find({loop.getHeader()->getParent(),
                         {baseName(at->getFilename()), at->getLine(), at->getColumn()}})
         : reasons.end();
  if (found == reasons.end())
    return std::nullopt;
  return numberOf({PRAGMETER_FINDING_NOT_VECTORISED, placeOf(at).file, at->getLine(), found->second,
                   remedyFor(found->second, loop, {isBelowO2, *library})});
}

std::optional<unsigned> Findings::promotionAt(const Instruction &instruction) {
  // std::pow and its like are inlined, and the finding is at their call.
  for (const DILocation *at = instruction.getDebugLoc().get(); at && !promotions.empty();
       at = at->getInlinedAt()) {
    if (const auto found = promotions.find({baseName(at->getFilename()), at->getLine(), 0});
        found != promotions.end())
      return numberOf(found->second);
    if (!at->getFilename().contains("include/c++"))
      break;
  }
  return std::nullopt;
}

} // namespace pragmeter::work

#include "sites/bind/JumpTable.h"

#include "sites/bind/Loops.h"
#include "sites/release/Differences.h"

#include <clang/AST/Attr.h>
#include <clang/AST/ExprCXX.h>

using namespace clang;

namespace pragmeter {

bool isSetjmp(const Stmt *node) {
  const auto *call = dyn_cast<CallExpr>(node);
  const FunctionDecl *callee = call ? call->getDirectCallee() : nullptr;
  return callee && callee->hasAttr<ReturnsTwiceAttr>();
}

JumpTable::JumpTable(const Outline &outline) : outline(outline) {
  std::vector<Stmt *> computed, addressed;
  llvm::DenseSet<const Expr *> ofAssembly;
  walk(outline.body, [&](Stmt *node) {
    hasSetjmp |= isSetjmp(node);
    if (!namedJump && release::isNamedJump(node))
      namedJump = node;
    if (auto *jump = dyn_cast<GotoStmt>(node)) {
      add(node, jump->getLabel()->getStmt());
    } else if (auto *assembly = dyn_cast<GCCAsmStmt>(node)) {
      for (const AddrLabelExpr *label : assembly->labels()) {
        add(node, label->getLabel()->getStmt());
        ofAssembly.insert(label);
      }
    } else if (auto *choice = dyn_cast<SwitchStmt>(node)) {
      for (SwitchCase *label = choice->getSwitchCaseList(); label;
           label = label->getNextSwitchCase())
        add(node, label);
    } else if (isa<BreakStmt, ContinueStmt>(node)) {
      Stmt *owner = node;
      while (owner && !bodyOfLoop(owner) && !(isa<BreakStmt>(node) && isa<SwitchStmt>(owner)))
        owner = outline.parent(owner);
      add(node, owner);
    } else if (auto *address = dyn_cast<AddrLabelExpr>(node)) {
      if (Stmt *label = address->getLabel()->getStmt(); label && !ofAssembly.contains(address))
        addressed.push_back(label);
    } else if (isa<IndirectGotoStmt>(node)) {
      computed.push_back(node);
    }
    return true;
  });
  addComputed(computed, addressed);
}

void JumpTable::add(Stmt *from, Stmt *to) {
  if (!to)
    return;
  for (const Stmt *end : {from, to})
    byEnd[end].push_back(jumps.size());
  jumps.push_back({from, to});
  sources.emplace(outline.span(to).first, outline.span(from).first);
}

/// Each goto may reach each label. But a stretch of code that one of those jumps enters is also
/// entered from the first or last goto, and one that it leaves has a crossing with the first label.
void JumpTable::addComputed(ArrayRef<Stmt *> gotos, ArrayRef<Stmt *> labels) {
  for (Stmt *from : gotos)
    for (Stmt *to : from == gotos.front() || from == gotos.back() ? labels : labels.take_front())
      add(from, to);
}

std::vector<JumpTable::Jump> JumpTable::crossing(const llvm::DenseSet<const Stmt *> &nodes) const {
  std::vector<size_t> indices;
  for (const Stmt *node : nodes)
    if (const auto found = byEnd.find(node); found != byEnd.end())
      llvm::copy_if(found->second, std::back_inserter(indices), [&](size_t index) {
        return nodes.contains(jumps[index].from) != nodes.contains(jumps[index].to);
      });
  llvm::sort(indices);
  std::vector<Jump> found;
  found.reserve(indices.size());
  for (const size_t index : indices)
    found.push_back(jumps[index]);
  return found;
}

/// For each target in the block, the earliest source of a jump to it or to a later one. That is 0
/// for a source outside the block.
const std::map<unsigned, unsigned> &JumpTable::earliestSourcesIn(const CompoundStmt &block) const {
  const auto [entry, isNew] = earliestSources.try_emplace(&block);
  const Outline::Span span = outline.span(&block);
  unsigned earliest = span.end;
  if (isNew)
    for (const auto &[target, source] : llvm::reverse(
             llvm::make_range(sources.lower_bound(span.first), sources.lower_bound(span.end))))
      entry->second[target] = earliest = std::min(earliest, span.contains(source) ? source : 0);
  return entry->second;
}

bool JumpTable::enters(const CompoundStmt &block, const Stmt &first) const {
  const std::map<unsigned, unsigned> &earliest = earliestSourcesIn(block);
  const unsigned start = outline.span(&first).first;
  const auto target = earliest.lower_bound(start);
  return target != earliest.end() && target->second < start;
}

} // namespace pragmeter

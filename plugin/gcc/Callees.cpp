#include "plugin/gcc/Callees.h"

namespace pragmeter::gcc {
namespace {

constexpr std::string_view builtinPrefix = "__builtin_";

/// Empty if this file defines it.
std::string_view libraryNameOf(const gcall *call) {
  tree callee = gimple_call_fndecl(call);
  if (!callee || !DECL_EXTERNAL(callee))
    return "";
  std::string_view name = symbolOf(callee);
  support::consume(name, builtinPrefix);
  return name;
}

} // namespace

std::string_view symbolOf(tree declaration) {
  const char *name = IDENTIFIER_POINTER(DECL_ASSEMBLER_NAME(declaration));
  return name + (*name == '*'); // That marks an asm label.
}

std::string_view symbolOf(const gcall *call) {
  tree callee = gimple_call_fndecl(call);
  return callee ? symbolOf(callee) : "";
}

std::string_view mathNameOf(const gcall *call) {
  const std::string_view name = libraryNameOf(call);
  return startsWithAny(name, {"cexpi"}) ? "sincos" : mathFunctionOf(name);
}

MemoryCall memoryCallOf(const gcall *call) {
  return gimple_call_num_args(call) >= 3 && INTEGRAL_TYPE_P(TREE_TYPE(gimple_call_arg(call, 2)))
             ? memoryFunctionOf(libraryNameOf(call))
             : MemoryCall::None;
}

bool copiesArgument(const gcall *call) {
  const std::string_view symbol = symbolOf(call);
  return packsArgument(symbol) ? gimple_call_lhs(call) && is_gimple_reg(gimple_call_lhs(call)) &&
                                     !stmt_ends_bb_p(const_cast<gcall *>(call))
                               : unpacksArgument(symbol) && gimple_call_num_args(call) == 2;
}

bool isOpen(const gcall *call) {
  if (gimple_call_internal_p(call))
    return true;
  tree callee = gimple_call_fndecl(call);
  const std::string_view symbol = symbolOf(call);
  return (callee && DECL_BUILT_IN_CLASS(callee) == BUILT_IN_MD) || symbol == "alloca" ||
         startsWithAny(symbol, {builtinPrefix, "__atomic_", "__sync_"}) ||
         !mathNameOf(call).empty() || memoryCallOf(call) != MemoryCall::None;
}

void Callees::excludeResolvers() {
  // A resolver, and what it calls, runs before thread-local variables can be reached.
  std::vector<cgraph_node *> pending;
  cgraph_node *node = nullptr;
  FOR_EACH_FUNCTION(node) {
    if (node->alias && node->analyzed && lookup_attribute("ifunc", DECL_ATTRIBUTES(node->decl)))
      pending.push_back(node->get_alias_target());
  }
  std::set<const cgraph_node *> seen;
  while (!pending.empty()) {
    node = pending.back();
    pending.pop_back();
    if (!seen.insert(node).second)
      continue;
    early.insert(DECL_UID(node->decl));
    for (cgraph_edge *call = node->callees; call; call = call->next_callee)
      pending.push_back(call->callee->ultimate_alias_target());
  }
}

void Callees::noteIfQuiet(function *body) {
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, body) {
    for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
      if (const auto *call = dyn_cast<gcall *>(gsi_stmt(at));
          call && definitionOf(call) != body->decl && leaves(call))
        return;
  }
  quiet.insert(DECL_UID(body->decl));
}

bool Callees::isCounted(tree declaration) const {
  return !early.count(DECL_UID(declaration)) &&
         !lookup_attribute("naked", DECL_ATTRIBUTES(declaration));
}

tree Callees::definitionOf(const gcall *call) {
  tree callee = gimple_call_fndecl(call);
  cgraph_node *node = callee ? cgraph_node::get(callee) : nullptr;
  if (!node || !node->definition || !decl_binds_to_current_def_p(callee) ||
      lookup_attribute("ifunc", DECL_ATTRIBUTES(callee)))
    return nullptr;
  return node->ultimate_alias_target()->decl;
}

bool Callees::leaves(const gcall *call) const {
  tree callee = definitionOf(call);
  return (gimple_call_flags(call) & (ECF_NORETURN | ECF_RETURNS_TWICE)) ||
         !(isOpen(call) || (callee && quiet.count(DECL_UID(callee))));
}

bool Callees::observes(gimple *statement) const {
  const auto *call = dyn_cast<gcall *>(statement);
  // What follows a tail call is dropped.
  return call && (leaves(call) || gimple_call_tail_p(call) || stmt_ends_bb_p(statement));
}

bool Callees::needsToken(const gcall *call) const {
  tree callee = definitionOf(call);
  // Nothing may be put before a call that returns twice.
  return !isOpen(call) && !isService(symbolOf(call)) && !copiesArgument(call) &&
         !(callee && isCounted(callee)) && !(gimple_call_flags(call) & ECF_RETURNS_TWICE);
}

} // namespace pragmeter::gcc

#include "plugin/gcc/Names.h"

namespace pragmeter::gcc {
namespace {

std::string_view spellingOf(tree declaration) {
  return declaration && DECL_NAME(declaration) ? IDENTIFIER_POINTER(DECL_NAME(declaration)) : "";
}

/// Empty for what the compiler, the C++ library or the rewriter has declared.
std::string userNameOf(tree declaration) {
  std::string_view name = spellingOf(declaration);
  // gfortran passes an assumed-shape array to a team under this name.
  if (TREE_CODE(declaration) == FIELD_DECL && name.size() > 2 &&
      name.substr(name.size() - 2) == ".0")
    name.remove_suffix(2);
  // A lambda's captures are fields, with two underscores in front.
  if (TREE_CODE(declaration) == FIELD_DECL && DECL_LAMBDA_FUNCTION_P(cfun->decl))
    support::consume(name, "__");
  const bool isHidden = containsAny(name, {".", "$"}) || name == "this" ||
                        startsWithAny(name, {"__", "_M_", "pragmeter_"}) ||
                        (isFortran(cfun) && startsWithAny(name, {"_"})) ||
                        (VAR_P(declaration) && DECL_ARTIFICIAL(declaration)) ||
                        (VAR_P(declaration) && isFortran(cfun) && DECL_COMMON(declaration));
  return std::string(isHidden ? "" : name);
}

/// A method that gives an element of its object.
bool isAccessor(const gimple *statement) {
  tree callee = is_gimple_call(statement) ? gimple_call_fndecl(statement) : nullptr;
  return callee && TREE_CODE(TREE_TYPE(callee)) == METHOD_TYPE && gimple_call_lhs(statement) &&
         !DECL_LAMBDA_FUNCTION_P(callee) &&
         (isOneOf(spellingOf(callee), {"operator[]", "operator()", "at"}) ||
          (spellingOf(callee) == "data" && POINTER_TYPE_P(TREE_TYPE(gimple_call_lhs(statement)))));
}

Array elementIn(Array array) {
  array.isElement = true;
  return array;
}

Array pointeeOf(tree pointer, unsigned depth);

Array objectOf(tree reference, unsigned depth) {
  if (DECL_P(reference))
    return {userNameOf(reference), reference};
  if (TREE_CODE(reference) == MEM_REF)
    return pointeeOf(TREE_OPERAND(reference, 0), depth);
  if (!handled_component_p(reference))
    return {};
  tree owner = TREE_OPERAND(reference, 0);
  Array array = objectOf(owner, depth);
  if (TREE_CODE(reference) != COMPONENT_REF)
    return elementIn(array);
  const std::string field = userNameOf(TREE_OPERAND(reference, 1));
  if (field.empty() || descriptorWithData(reference))
    return array;
  const bool isByPointer = TREE_CODE(owner) == MEM_REF &&
                           TREE_CODE(TREE_OPERAND(owner, 0)) == SSA_NAME &&
                           TREE_CODE(TREE_TYPE(TREE_OPERAND(owner, 0))) == POINTER_TYPE;
  const char *separator = isFortran(cfun) ? "%" : isByPointer ? "->" : ".";
  return {array.name.empty() || array.isElement ? field : array.name + separator + field,
          array.variable};
}

Array pointeeOf(tree pointer, unsigned depth) {
  constexpr unsigned deepest = 16;
  if (TREE_CODE(pointer) == ADDR_EXPR)
    return objectOf(TREE_OPERAND(pointer, 0), depth);
  if (TREE_CODE(pointer) != SSA_NAME || ++depth > deepest)
    return {};
  const gimple *source = SSA_NAME_DEF_STMT(pointer);
  // After inlining, a variable of Fortran may be the callee's, and its source says more.
  if (tree variable = SSA_NAME_VAR(pointer); variable && !userNameOf(variable).empty())
    if (SSA_NAME_IS_DEFAULT_DEF(pointer) ||
        (!isFortran(cfun) && TREE_CODE(TREE_TYPE(variable)) == POINTER_TYPE))
      return {userNameOf(variable), variable};
  if (isAccessor(source))
    return elementIn(pointeeOf(gimple_call_arg(source, 0), depth));
  if (is_gimple_call(source) && !SSA_NAME_VAR(pointer) && SSA_NAME_IDENTIFIER(pointer) &&
      gimple_call_builtin_p(source, BUILT_IN_MALLOC))
    return {IDENTIFIER_POINTER(SSA_NAME_IDENTIFIER(pointer))};
  if (const auto *merge = dyn_cast<const gphi *>(source);
      merge && gimple_phi_num_args(merge) <= 2) {
    // Two ways are followed from here, so fewer such steps are allowed.
    depth += 3;
    const Array first = pointeeOf(gimple_phi_arg_def(merge, 0), depth);
    const Array last = pointeeOf(gimple_phi_arg_def(merge, gimple_phi_num_args(merge) - 1), depth);
    return first.name.empty()                             ? last
           : last.name.empty() || last.name == first.name ? first
                                                          : Array();
  }
  if (!is_gimple_assign(source))
    return {};
  tree from = gimple_assign_rhs1(source);
  if (gimple_assign_load_p(source))
    return objectOf(from, depth);
  if (gimple_assign_rhs_code(source) == POINTER_PLUS_EXPR)
    return elementIn(pointeeOf(from, depth));
  return gimple_assign_single_p(source) || gimple_assign_cast_p(source) ? pointeeOf(from, depth)
                                                                        : Array();
}

/// The optimiser does away with the descriptor of a local allocatable array, and leaves only the
/// result of malloc. That takes over the name, which has no bearing on the code.
void nameAllocation(const gimple *statement) {
  if (!gimple_assign_single_p(statement) || !descriptorWithData(gimple_assign_lhs(statement)))
    return;
  tree memory = gimple_assign_rhs1(statement);
  const std::string name = objectOf(gimple_assign_lhs(statement), 0).name;
  if (TREE_CODE(memory) == SSA_NAME && !SSA_NAME_VAR(memory) && !name.empty() &&
      gimple_call_builtin_p(SSA_NAME_DEF_STMT(memory), BUILT_IN_MALLOC))
    SET_SSA_NAME_VAR_OR_IDENTIFIER(memory, get_identifier(name.c_str()));
}

} // namespace

Place placeOf(location_t location) {
  const expanded_location at = expand_location(location);
  return at.file ? Place{at.file, unsigned(at.line)} : Place();
}

bool isFortran(const function *body) {
  if (!in_lto_p)
    return lang_GNU_Fortran();
  const_tree unit = get_ultimate_context(body->decl);
  return unit && TRANSLATION_UNIT_LANGUAGE(unit) &&
         startsWithAny(TRANSLATION_UNIT_LANGUAGE(unit), {"GNU Fortran"});
}

tree memoryOperandOf(const gimple *statement) {
  if (!gimple_assign_single_p(statement) || gimple_clobber_p(statement))
    return nullptr;
  return gimple_store_p(statement)         ? gimple_assign_lhs(statement)
         : gimple_assign_load_p(statement) ? gimple_assign_rhs1(statement)
                                           : nullptr;
}

Array arrayOf(tree reference) {
  // What follows the first subscript is within the element.
  tree array = nullptr;
  for (; handled_component_p(reference); reference = TREE_OPERAND(reference, 0))
    if (TREE_CODE(reference) == ARRAY_REF)
      array = TREE_OPERAND(reference, 0);
  Array base = objectOf(reference, 0);
  return array && !base.isElement ? objectOf(array, 0) : base;
}

Array pointeeOf(tree pointer) { return pointeeOf(pointer, 0); }

tree descriptorWithData(tree reference) {
  if (TREE_CODE(reference) != COMPONENT_REF || spellingOf(TREE_OPERAND(reference, 1)) != "data")
    return nullptr;
  tree offset = DECL_CHAIN(TREE_OPERAND(reference, 1));
  return spellingOf(offset) == "offset" && spellingOf(DECL_CHAIN(offset)) == "dtype"
             ? TREE_OPERAND(reference, 0)
             : nullptr;
}

void ArrayNames::read(function *body) {
  if (DECL_IN_SYSTEM_HEADER(body->decl))
    return;
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, body) {
    for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
      const gimple *statement = gsi_stmt(at);
      tree operand = memoryOperandOf(statement);
      // All that a Fortran statement does has one location.
      if (isFortran(body)) {
        nameAllocation(statement);
      } else if (gimple_has_location(statement) &&
                 (operand ? !DECL_P(operand) : isAccessor(statement))) {
        // A statement's last access is the one that the others lead to.
        byLocation[LOCATION_LOCUS(gimple_location(statement))] =
            (operand ? arrayOf(operand) : pointeeOf(gimple_call_arg(statement, 0))).name;
      }
    }
  }
}

NamedPlace ArrayNames::of(const gimple *access) const {
  location_t location = LOCATION_LOCUS(gimple_location(access));
  // An access in an accessor, or in the C++ library, is told by the call.
  for (tree scope = gimple_block(access); scope && TREE_CODE(scope) == BLOCK;
       scope = BLOCK_SUPERCONTEXT(scope))
    if (inlined_function_outer_scope_p(scope)) {
      const location_t call = LOCATION_LOCUS(BLOCK_SOURCE_LOCATION(scope));
      if (!byLocation.count(call) && !in_system_header_at(location))
        break;
      location = call;
    }
  const auto found = byLocation.find(location);
  return {placeOf(location), found != byLocation.end()     ? found->second
                             : isFortran(cfun) || in_lto_p ? arrayOf(memoryOperandOf(access)).name
                                                           : ""};
}

} // namespace pragmeter::gcc

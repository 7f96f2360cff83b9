#include "plugin/gcc/Promotions.h"

#include "plugin/gcc/Callees.h"

#include <real.h>

namespace pragmeter::gcc {
namespace {

bool has(tree value, tree type) { return TYPE_MODE(TREE_TYPE(value)) == TYPE_MODE(type); }

/// In the fewest digits that give it back; nothing, if no float comes near it.
std::optional<std::string> spelling(tree number) {
  char text[64];
  real_to_decimal(text, TREE_REAL_CST_PTR(number), sizeof text, 0, true);
  const double value = std::abs(strtod(text, nullptr));
  if (value != 0 && (value < FLT_MIN || value > FLT_MAX))
    return std::nullopt;
  for (int digits = 1; digits <= DBL_DECIMAL_DIG; ++digits)
    if (snprintf(text, sizeof text, "%.*g", digits, value) > 0 && strtod(text, nullptr) == value)
      break;
  return text + std::string(containsAny(text, {".", "e"}) ? "" : ".0");
}

/// An expression of type double, and what makes it one.
struct Trace {
  std::vector<const gimple *> operations;
  std::vector<std::string> causes;
  bool readsFloat = false;

  /// False if something in it is double on purpose.
  bool follow(tree value) {
    constexpr size_t mostOperations = 64;
    if (TREE_CODE(value) == REAL_CST) {
      const std::optional<std::string> text = spelling(value);
      return text && addCause(*text);
    }

    if (TREE_CODE(value) != SSA_NAME || operations.size() > mostOperations)
      return false;
    const gimple *source = SSA_NAME_DEF_STMT(value);
    if (const auto *call = dyn_cast<const gcall *>(source))
      return !isNamed(value) && follow(call);
    const auto *assign = dyn_cast<const gassign *>(source);
    return assign && !isNamed(value) && follow(assign);
  }

private:
  static bool isNamed(tree value) {
    return SSA_NAME_VAR(value) && !DECL_ARTIFICIAL(SSA_NAME_VAR(value));
  }

  bool addCause(const std::string &cause) {
    if (std::find(causes.begin(), causes.end(), cause) == causes.end())
      causes.push_back(cause);
    return true;
  }

  bool follow(const gcall *call) {
    const std::string_view name = mathNameOf(call);
    operations.push_back(call);
    for (unsigned number = 0; !name.empty() && number < gimple_call_num_args(call); ++number)
      if (tree argument = gimple_call_arg(call, number);
          has(argument, double_type_node) && !follow(argument))
        return false;
    return !name.empty() && addCause(std::string(name) + "()");
  }

  bool follow(const gassign *assign) {
    tree first = gimple_assign_rhs1(assign);
    switch (gimple_assign_rhs_code(assign)) {
    CASE_CONVERT:
      readsFloat |= has(first, float_type_node);
      return has(first, float_type_node);
    case FLOAT_EXPR:
      return true;
    case NEGATE_EXPR:
    case ABS_EXPR:
    case PAREN_EXPR:
      return follow(first);
    case PLUS_EXPR:
    case MINUS_EXPR:
    case MULT_EXPR:
    case RDIV_EXPR:
      operations.push_back(assign);
      return follow(first) && follow(gimple_assign_rhs2(assign));
    default:
      return false;
    }
  }
};

Finding findingOf(const Trace &trace, const expanded_location &place) {
  std::string causes, fixes;
  for (const std::string &cause : trace.causes) {
    const size_t end = std::min(cause.find('('), cause.size());
    causes += (causes.empty() ? "" : ", ") + cause;
    fixes += (fixes.empty() ? "" : ", ") + cause.substr(0, end) + 'f' + cause.substr(end);
  }
  return {PRAGMETER_FINDING_PROMOTION, place.file, unsigned(place.line),
          "float arithmetic is done in FP64 because of " + causes,
          lang_GNU_Fortran() ? "give constants the kind of the data" : "write " + fixes};
}

} // namespace

Promotions promotionsIn(function *body) {
  Promotions found;
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, body) {
    for (gimple_stmt_iterator at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at)) {
      const gimple *narrowing = gsi_stmt(at);
      const expanded_location place = gimple_assign_cast_p(narrowing)
                                          ? expand_location(gimple_location(narrowing))
                                          : expanded_location();
      Trace trace;
      if (!place.file || !has(gimple_assign_lhs(narrowing), float_type_node) ||
          !has(gimple_assign_rhs1(narrowing), double_type_node) ||
          !trace.follow(gimple_assign_rhs1(narrowing)) || !trace.readsFloat || trace.causes.empty())
        continue;
      for (const gimple *operation : trace.operations)
        if (gimple_has_location(operation))
          found.try_emplace(LOCATION_LOCUS(gimple_location(operation)), findingOf(trace, place));
    }
  }
  return found;
}

} // namespace pragmeter::gcc

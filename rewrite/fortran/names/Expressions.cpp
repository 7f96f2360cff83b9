#include "rewrite/fortran/names/Expressions.h"

#include "rewrite/source/Code.h"
#include "sites/directive/AutoOptions.h"

namespace pragmeter::fortran {
namespace {

bool isElemental(std::string_view name) {
  return isOneOf(name,
                 {"abs",     "achar",  "acos",     "acosh", "aimag", "aint",    "alog",   "amax1",
                  "amin1",   "anint",  "asin",     "asinh", "atan",  "atan2",   "atanh",  "btest",
                  "ceiling", "char",   "cmplx",    "conjg", "cos",   "cosh",    "dabs",   "dble",
                  "dcmplx",  "dconjg", "dcos",     "dexp",  "dim",   "dimag",   "dlog",   "dsin",
                  "dsqrt",   "erf",    "erfc",     "exp",   "float", "floor",   "gamma",  "hypot",
                  "iachar",  "iand",   "ibits",    "ichar", "ieor",  "index",   "int",    "ior",
                  "ishft",   "isnan",  "len_trim", "log",   "log10", "logical", "max",    "merge",
                  "min",     "mod",    "modulo",   "nint",  "not",   "real",    "shiftl", "shiftr",
                  "sign",    "sin",    "sinh",     "sngl",  "sqrt",  "tan",     "tanh"});
}

bool rearranges(std::string_view name) {
  return isOneOf(name, {"cshift", "eoshift", "pack", "reshape", "spread", "transpose", "unpack"});
}

bool isInquiry(std::string_view name) {
  return isOneOf(name, {"allocated", "associated", "epsilon", "huge", "kind", "lbound", "len",
                        "present", "shape", "size", "tiny", "trim", "ubound"});
}

/// The references, parenthesised expressions and array constructors, without the operators and
/// constants between them.
std::vector<std::string_view> operandsOf(std::string_view code) {
  std::vector<std::string_view> operands;
  const auto skip = [&](auto isPart) {
    code = {std::find_if_not(code.begin() + 1, code.end(), isPart), code.end()};
  };
  while (!code.empty()) {
    const std::string_view start = code;
    if (consumeGroup(code) || consumeGroup(code, '[')) {
      operands.emplace_back(start.begin(), code.begin());
    } else if (!consumeName(code).empty()) {
      while (consumeGroup(code) || consumeGroup(code, '[') ||
             (consume(code, "%") && !consumeName(code).empty()))
        ;
      operands.emplace_back(start.begin(), code.begin());
    } else if (isQuote(code.front())) {
      skip([](char c) { return !isQuote(c); });
      consumeAny(code, {"'", "\""});
    } else if (code.front() == '.' || isDigit(code.front())) {
      // An operator ends in a dot. A number may end in a dot that starts an operator.
      const bool isOperator =
          code.size() > 2 && code[0] == '.' && isLetter(code[1]) && !isDigit(code[2]);
      skip(isNameCharacter);
      if (isOperator)
        consume(code, ".");
    } else {
      code.remove_prefix(1);
    }
  }
  return operands;
}

/// Operands conform, so what is known of one holds for all.
void conform(Shape &shape, const Shape &other) {
  shape.isArray |= other.isArray;
  shape.elements = least(shape.elements, other.elements);
  shape.variable = shape.variable.empty() ? other.variable : shape.variable;
}

/// An integer expression as a constant and the terms that are none.
struct Sum {
  int64_t constant = 0;
  std::string rest;
};

std::optional<int64_t> valueOfTerm(const Scope &scope, std::string_view term) {
  int64_t product = 1;
  for (std::string_view factor : itemsOf(term, '*')) {
    std::optional<int64_t> value;
    if (const std::optional<unsigned> number = consumeNumber(factor)) {
      value = *number;
      if (factor.starts_with('_'))
        consumeName(factor);
    } else if (const std::optional<std::string_view> inside = consumeGroup(factor)) {
      value = valueOf(scope, *inside);
    } else if (const Symbol *symbol = scope.find(consumeName(factor))) {
      value = symbol->value;
    }
    if (!value || !factor.empty() || __builtin_mul_overflow(product, *value, &product))
      return std::nullopt;
  }
  return product;
}

Sum sumOf(const Scope &scope, std::string_view code) {
  Sum sum;
  while (!code.empty()) {
    const bool negative = consumeAny(code, {"+", "-"}) == "-";
    const std::string_view term = code.substr(0, findOutside(code, "+-"));
    code.remove_prefix(term.size());
    const std::optional<int64_t> value = valueOfTerm(scope, term);
    if (!value || (negative ? __builtin_sub_overflow(sum.constant, *value, &sum.constant)
                            : __builtin_add_overflow(sum.constant, *value, &sum.constant)))
      (sum.rest += negative ? '-' : '+') += term;
  }
  return sum;
}

Shape shapeOfConstructor(const Scope &scope, std::string_view list) {
  if (const size_t colon = findOutside(list, ":"); colon != list.npos)
    list.remove_prefix(std::min(colon + 2, list.size()));
  uint64_t elements = 0;
  for (std::string_view item : itemsOf(list)) {
    const Shape shape = shapeOf(scope, item);
    const std::string_view impliedDo = consumeGroup(item).value_or("");
    if (findOutside(impliedDo, "=") != impliedDo.npos || (shape.isArray && !shape.elements))
      return {true};
    elements += shape.elements.value_or(1);
  }
  return {true, elements};
}

Shape shapeOfCall(const Scope &scope, const Reference &call) {
  Shape operands;
  bool isLong = false;
  for (const std::string_view argument : call.arguments) {
    const Shape shape = shapeOf(scope, argument);
    isLong |= shape.isLong();
    conform(operands, shape);
  }
  if (call.symbol) {
    if (call.symbol->body && call.symbol->body->elemental) // An argument may be absent.
      return {operands.isArray, operands.elements};
    return call.symbol->extents.empty() ? Shape() : Shape{true, productOf(call.symbol->extents)};
  }
  if (isElemental(call.name))
    return operands;
  if (call.name == "matmul" || rearranges(call.name))
    return {true, isLong || call.name == "spread" ? Extent() : operands.elements};
  return {};
}

/// The extents that subscripts leave of an array. False if one of them is an array.
bool select(const Scope &scope, const Reference &part, std::vector<Extent> &extents) {
  bool isSimple = true;
  for (size_t i = 0; i < part.arguments.size(); ++i) {
    const std::string_view subscript = part.arguments[i];
    const Shape shape = shapeOf(scope, subscript);
    isSimple &= !shape.isArray;
    const Extent declared =
        part.symbol && i < part.symbol->extents.size() ? part.symbol->extents[i] : Extent();
    if (findOutside(subscript, ":") != subscript.npos)
      extents.push_back(least(extentsOf(scope, subscript).front(), declared));
    else if (shape.isArray)
      extents.push_back(shape.elements);
  }
  return isSimple;
}

Reference consumeParts(const Scope &scope, std::string_view &code, std::vector<Extent> &extents) {
  const std::string_view start = code;
  Reference part;
  bool isSimple = true;
  for (const Scope *names = &scope;; names = part.symbol ? part.symbol->members() : nullptr) {
    part.object = {start.begin(), code.begin() - (code.size() < start.size())};
    part.name = consumeName(code);
    part.symbol = names ? names->find(part.name) : nullptr;
    const std::optional<std::string_view> list = consumeGroup(code);
    part.arguments = itemsOf(list.value_or(""));
    const bool isRange = list && findOutside(*list, ":") != list->npos;
    const bool isProcedure = part.symbol && part.symbol->isProcedure();
    const bool isArray = part.symbol ? !isProcedure && !part.symbol->extents.empty() : isRange;
    part.isCall = list && !isArray && !isRange;
    if (isArray && list)
      isSimple &= select(scope, part, extents);
    else if (isArray)
      extents.insert(extents.end(), part.symbol->extents.begin(), part.symbol->extents.end());
    isSimple &= part.symbol && !part.isCall;
    while (consumeGroup(code) || consumeGroup(code, '['))
      isSimple = false;
    if (!consume(code, "%"))
      break;
  }
  for (std::string_view &argument : part.arguments)
    if (std::string_view value = argument;
        !consumeName(value).empty() && consume(value, "=") && !value.starts_with('='))
      argument = value;
  if (part.isCall)
    part.shape = shapeOfCall(scope, part);
  else if (!extents.empty())
    part.shape = {true, productOf(extents),
                  isSimple ? std::string_view(start.begin(), code.begin()) : ""};
  return part;
}

} // namespace

bool Shape::isLong() const {
  return isArray && (!elements || *elements > skipping::mostShortTrips);
}

bool Reference::isIntrinsic() const {
  return !symbol && object.empty() &&
         (isElemental(name) || rearranges(name) || isInquiry(name) || isReduction());
}

bool Reference::isReduction() const {
  return isCall && !symbol && object.empty() &&
         isOneOf(name, {"all", "any", "count", "dot_product", "findloc", "iall", "iany", "iparity",
                        "matmul", "maxloc", "maxval", "minloc", "minval", "norm2", "parity",
                        "product", "sum"});
}

Reference consumeReference(const Scope &scope, std::string_view &code) {
  std::vector<Extent> extents;
  return consumeParts(scope, code, extents);
}

std::vector<Reference> callsIn(const Scope &scope, std::string_view code) {
  std::vector<Reference> calls;
  for (std::vector<std::string_view> pending = {code}; !pending.empty();) {
    const std::vector<std::string_view> operands = operandsOf(pending.back());
    pending.pop_back();
    for (std::string_view operand : operands) {
      if (std::string_view rest = operand; isNameCharacter(operand.front()))
        if (Reference reference = consumeReference(scope, rest); reference.isCall)
          calls.push_back(std::move(reference));
      while (!operand.empty())
        if (const auto inside = consumeGroup(operand, operand.front() == '[' ? '[' : '('))
          pending.push_back(*inside);
        else
          operand.remove_prefix(1);
    }
  }
  return calls;
}

Shape shapeOf(const Scope &scope, std::string_view expression) {
  Shape shape;
  for (std::string_view operand : operandsOf(expression)) {
    if (const std::optional<std::string_view> list = consumeGroup(operand, '['))
      conform(shape, shapeOfConstructor(scope, *list));
    else if (const std::optional<std::string_view> inside = consumeGroup(operand))
      conform(shape, inside->size() > 1 && inside->starts_with('/')
                         ? shapeOfConstructor(scope, inside->substr(1, inside->size() - 2))
                         : shapeOf(scope, *inside));
    else
      conform(shape, consumeReference(scope, operand).shape);
  }
  return shape;
}

std::optional<int64_t> valueOf(const Scope &scope, std::string_view expression) {
  const Sum sum = sumOf(scope, expression);
  return sum.rest.empty() && !expression.empty() ? std::optional(sum.constant) : std::nullopt;
}

std::vector<Extent> extentsOf(const Scope &scope, std::string_view bounds) {
  std::vector<Extent> extents;
  // Nothing but SELECT RANK tells whether an array of assumed rank is one.
  for (const std::string_view dimension : itemsOf(bounds == ".." ? "" : bounds)) {
    std::vector<std::string_view> ends = itemsOf(dimension, ':');
    ends.insert(ends.begin(), 2 - std::min<size_t>(ends.size(), 2), "1");
    const Sum lower = sumOf(scope, ends[0].empty() ? "1" : ends[0]), upper = sumOf(scope, ends[1]);
    const bool descends = ends.size() > 2 && ends[2].starts_with('-');
    if (ends[1].empty() || (descends && ends[0].empty()) || lower.rest != upper.rest)
      extents.emplace_back();
    else
      extents.emplace_back(descends ? extentBetween(upper.constant, lower.constant)
                                    : extentBetween(lower.constant, upper.constant));
  }
  return extents;
}

Extent productOf(const std::vector<Extent> &extents) {
  uint64_t product = 1;
  for (const Extent &extent : extents)
    if (!extent || __builtin_mul_overflow(product, *extent, &product))
      return std::nullopt;
  return product;
}

Symbol symbolFor(const Scope &scope, std::string_view selector) {
  Symbol symbol{.scope = &scope};
  std::string_view rest = selector;
  const Reference variable = consumeParts(scope, rest, symbol.extents);
  if (variable.symbol && !variable.isCall && rest.empty()) {
    symbol.scope = variable.symbol->scope;
    symbol.derivedType = variable.symbol->derivedType;
  } else {
    const Shape shape = shapeOf(scope, selector);
    symbol.extents.assign(shape.isArray, shape.elements);
  }
  return symbol;
}

} // namespace pragmeter::fortran

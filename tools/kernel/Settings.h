// The options that name arguments, sorted by name and checked against the signature.
#pragma once

#include "support/InputError.h"
#include "support/commands/Expression.h"
#include "support/commands/Strings.h"
#include "tools/kernel/Options.h"
#include "tools/kernel/Signature.h"

#include <map>

namespace pragmeter::kernel {

using support::split;

/// What the names in an option such as --size 'u=pad(n)*5' mean.
struct Scope {
  Expression::Resolver variable, leadingDimension;
  unsigned width; ///< What pad() rounds up to.
};

/// The cause alone; whoever catches it knows the option.
struct BadValue {
  std::string cause;
};

struct Setting {
  std::string option, name, text;

  InputError error(const std::string &cause) const;
  /// Evaluates a part of `text`, and throws InputError.
  Operand evaluate(std::string_view part, const Scope &scope) const;
  /// Likewise, for a count from `least` to `most`.
  uint64_t count(std::string_view part, const Scope &scope, uint64_t least, uint64_t most) const;
};

using SettingsByName = std::map<std::string, Setting>;

enum class Layout { Aos, Soa, Aosoa };
/// Throws BadValue.
Layout layoutNamed(const std::string &name);

struct Settings {
  /// Throws InputError with all that is unknown or missing.
  Settings(const Options &options, const Signature &kernel);

  SettingsByName values, checkValues, sizes;
  std::vector<Setting> ranges;
  std::map<std::string, Layout> layouts; ///< The empty name stands for all arrays.
};

/// The `u` of `u`, `u[2]` and `u.mass`.
std::string argumentIn(const std::string &name);
const Parameter *parameterNamed(const Signature &function, const std::string &name);

} // namespace pragmeter::kernel

#include "tools/kernel/Settings.h"

#include "tools/kernel/Ranges.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

namespace pragmeter::kernel {
namespace {

Setting parse(const std::string &option, const std::string &word) {
  const size_t equals = word.find('=');
  if (equals == 0 || equals == std::string::npos)
    throw InputError(fmt::format("{0} {1}: say what it is for, as in {0} NAME=...", option, word));
  return {option, word.substr(0, equals), word.substr(equals + 1)};
}

Operand readValue(Scanner &scanner, const Scope &scope) {
  const auto resolve = [&](const std::string &word) {
    if (!scanner.take("("))
      return scope.variable(word);
    if (word != "ld" && word != "pad")
      throw BadValue{"there is no function " + word + "(), only pad() and ld()"};
    const Operand result =
        word == "ld"
            ? scope.leadingDimension(scanner.takeName().text)
            : Operand{std::ceil(readValue(scanner, scope).value / scope.width) * scope.width, true};
    if (!scanner.take(")"))
      scanner.fail("expected ')'");
    return result;
  };
  if (const std::optional<Operand> result = Expression(scanner, resolve).evaluate())
    return *result;
  throw BadValue{"that divides by zero, or is too large"};
}

bool isArray(const Parameter &parameter) {
  return parameter.passing == Parameter::Pointer || parameter.passing == Parameter::Reference;
}

Setting aboutArray(const Setting &setting, const std::string &array, const Signature &kernel) {
  const Parameter *parameter = parameterNamed(kernel, array);
  if (parameter && isArray(*parameter))
    return setting;
  if (parameter)
    throw setting.error(array + " is no array; give its value with --set");
  std::string arrays;
  for (const Parameter &each : kernel.parameters)
    if (isArray(each))
      arrays += (arrays.empty() ? "" : ", ") + each.name;
  throw setting.error(fmt::format("{} has no array {}; it has {}", kernel.name, array,
                                  arrays.empty() ? "none" : arrays));
}

/// A name that is no parameter is the user's own, and is a typing error if nothing uses it.
bool isUsed(const std::string &name, const Options &options) {
  std::string all = fmt::format("{} {} {} {} {}", options.grid, options.block, options.shared,
                                options.flops, options.bytes);
  for (const auto *list : {&options.values, &options.checkValues, &options.sizes, &options.ranges})
    for (const std::string &word : *list)
      all += " " + word.substr(word.find('=') + 1);
  std::ranges::replace_if(
      all, [](unsigned char letter) { return !std::isalnum(letter) && letter != '_'; }, ' ');
  return std::ranges::count(split(all, ' '), name);
}

SettingsByName scalars(const char *option, const std::vector<std::string> &words,
                       const Options &options, const Signature &kernel) {
  SettingsByName result;
  for (const std::string &word : words) {
    const Setting setting = parse(option, word);
    const Parameter *parameter = parameterNamed(kernel, argumentIn(setting.name));
    if (parameter && isArray(*parameter))
      throw setting.error(parameter->name + " is an array; give it --size and --range");
    const bool isKnown =
        parameter ? std::ranges::count(parameter->members,
                                       setting.name.substr(parameter->name.size()), &Member::path)
                  : isUsed(setting.name, options);
    if (!isKnown)
      throw setting.error(
          fmt::format("{} has no scalar {}, and no option uses it", kernel.name, setting.name));
    result[setting.name] = setting;
  }
  return result;
}

/// For an example in a message.
std::string likelyCount(const Signature &kernel) {
  for (const Parameter &parameter : kernel.parameters)
    if (parameter.passing == Parameter::Value && parameter.members[0].path.empty() &&
        parameter.members[0].type.isWhole())
      return parameter.name;
  return "1000";
}

std::string adviceOnValue(const std::string &name, const Signature &kernel) {
  for (const Parameter &array : kernel.parameters)
    if (isArray(array) && (name == "ld" + array.name || name == "ld_" + array.name))
      return fmt::format("--set {0}=VALUE, such as --set '{0}=ld({1})'", name, array.name);
  return "--set " + name + "=VALUE";
}

std::vector<std::string> whatIsMissing(const Settings &settings, const Signature &kernel) {
  std::vector<std::string> problems;
  for (const Parameter &parameter : kernel.parameters) {
    const auto add = [&](const std::string &problem) {
      if (const std::string text = parameter.place + ": " + problem;
          !std::ranges::count(problems, text))
        problems.push_back(text);
    };
    if (isArray(parameter) && !settings.sizes.contains(parameter.name))
      add(fmt::format("{0} has no size; add --size {0}=POINTS[,FIELDS], such as --size {0}={1}",
                      parameter.name, likelyCount(kernel)));
    for (const Member &member : parameter.members) {
      const std::string name = parameter.name + member.path;
      if (parameter.passing == Parameter::Value && !settings.values.contains(name))
        add(name + " has no value; add " + adviceOnValue(name, kernel));
      // Integers are often indices, for which no guess is safe.
      if (isArray(parameter) && member.type.isWhole() && member.type.kind != NumberType::Boolean &&
          !hasRange(parameter, member, settings.ranges))
        add(fmt::format("{0} holds integers; add --range {0}=LOW:HIGH, such as --range {0}=0:{1}-1",
                        name, likelyCount(kernel)));
    }
  }
  return problems;
}

} // namespace

InputError Setting::error(const std::string &cause) const {
  return InputError(
      fmt::format("{} {}{}{}: {}", option, name, name.empty() ? "" : "=", text, cause));
}

Operand Setting::evaluate(std::string_view part, const Scope &scope) const {
  Scanner scanner(name.empty() ? option : option + " " + name, std::string(part));
  try {
    const Operand result = readValue(scanner, scope);
    if (!scanner.atEnd())
      scanner.fail("expected an operator");
    return result;
  } catch (const BadValue &bad) {
    throw error(bad.cause);
  }
}

uint64_t Setting::count(std::string_view part, const Scope &scope, uint64_t least,
                        uint64_t most) const {
  const long double value = evaluate(part, scope).value;
  if (value != std::trunc(value) || value < least || value > most)
    throw error(fmt::format("{} is not a whole number from {} to {}", double(value), least, most));
  return uint64_t(value);
}

Layout layoutNamed(const std::string &name) {
  const std::string lower = support::lower(name);
  if (lower != "aos" && lower != "soa" && lower != "aosoa")
    throw BadValue{"the layouts are aos, soa and aosoa, and --width gives the width"};
  return lower == "aos" ? Layout::Aos : lower == "soa" ? Layout::Soa : Layout::Aosoa;
}

Settings::Settings(const Options &options, const Signature &kernel)
    : values(scalars("--set", options.values, options, kernel)),
      checkValues(scalars("--check-set", options.checkValues, options, kernel)) {
  for (const Parameter &parameter : kernel.parameters)
    if (!parameter.declaredSize.empty())
      sizes[parameter.name] = {"the declared --size", parameter.name, parameter.declaredSize};
  for (const std::string &word : options.sizes) {
    const Setting size = parse("--size", word);
    sizes[size.name] = aboutArray(size, size.name, kernel);
  }
  for (const std::string &word : options.ranges) {
    const Setting range = parse("--range", word);
    ranges.push_back(aboutArray(range, argumentIn(range.name), kernel));
  }
  for (const std::string &word : options.layouts) {
    const Setting layout = word.find('=') == std::string::npos ? Setting{"--layout", "", word}
                                                               : parse("--layout", word);
    if (!layout.name.empty())
      aboutArray(layout, layout.name, kernel);
    try {
      layouts[layout.name] = layoutNamed(layout.text);
    } catch (const BadValue &bad) {
      throw layout.error(bad.cause);
    }
  }
  if (const std::vector<std::string> problems = whatIsMissing(*this, kernel); !problems.empty())
    throw InputError(problems);
}

std::string argumentIn(const std::string &name) { return name.substr(0, name.find_first_of("[.")); }

const Parameter *parameterNamed(const Signature &function, const std::string &name) {
  const auto found = std::ranges::find(function.parameters, name, &Parameter::name);
  return found == function.parameters.end() ? nullptr : &*found;
}

} // namespace pragmeter::kernel

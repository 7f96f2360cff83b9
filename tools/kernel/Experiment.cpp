#include "tools/kernel/Experiment.h"

#include <algorithm>
#include <filesystem>
#include <fmt/format.h>
#include <fstream>
#include <numeric>

namespace pragmeter::kernel {
namespace {

constexpr uint64_t smallUnit = 256, largestSmall = 2 * smallUnit;

const std::string &readable(const std::string &file) {
  errno = EISDIR;
  if (std::filesystem::is_directory(file) || !std::ifstream(file))
    throw InputError(fmt::format("cannot read {}: {}", file, std::strerror(errno)));
  if (std::filesystem::absolute(file).string().find_first_of("\"\n") != std::string::npos)
    throw InputError(file + " cannot be included, with a quote or a line break in its path");
  return file;
}

/// Large counts become small, but keep their order, and their remainders by the tile and the block.
/// Returns nothing if some large integer sizes no array, and so may be a stride that must agree.
SettingsByName smallerCounts(const Plan &timed, unsigned width) {
  std::map<uint64_t, std::vector<std::string>> large;
  for (const Argument &argument : timed.arguments)
    for (const Range &range : argument.ranges)
      if (const std::string name = argument.parameter.name + range.member.path;
          argument.parameter.passing == Parameter::Value && range.member.type.isWhole() &&
          range.low > largestSmall && !timed.derived.contains(name))
        large[uint64_t(range.low)].push_back(name);
  const uint64_t unit = std::lcm(std::lcm(smallUnit, uint64_t{width}), timed.block[0]);
  SettingsByName smaller;
  uint64_t previous = 0;
  for (const auto &[value, names] : large) {
    if (std::ranges::none_of(names, [&](auto &name) { return timed.usedInSizes.contains(name); }))
      return {};
    uint64_t small = unit + value % unit;
    while (small <= previous)
      small += unit;
    previous = std::min(small, value);
    for (const std::string &name : names)
      smaller[name] = {"--check-set", name, std::to_string(previous)};
  }
  return smaller;
}

/// Indices or a grid that were given as large numbers would overrun smaller arrays.
bool staysLarge(const Plan &timed, const Plan &checked) {
  for (size_t i = 0; i < timed.arguments.size(); ++i)
    for (size_t j = 0; j < timed.arguments[i].ranges.size(); ++j)
      if (const Range &range = timed.arguments[i].ranges[j];
          timed.arguments[i].parameter.passing != Parameter::Value && range.member.type.isWhole() &&
          range.high > smallUnit && range.high == checked.arguments[i].ranges[j].high)
        return true;
  return timed.grid == checked.grid && timed.grid[0] * timed.block[0] > largestSmall;
}

Settings overlaid(Settings settings, const SettingsByName &values) {
  for (const auto &[name, setting] : values)
    settings.values[name] = setting;
  return settings;
}

/// By name if the kernel has all the reference's, and else by position.
Plan matchReference(Plan plan, const Signature &kernel, const Signature &reference) {
  const auto stranger = std::ranges::find_if(reference.parameters, [&](const Parameter &each) {
    return !parameterNamed(kernel, each.name);
  });
  const bool byName = stranger == reference.parameters.end();
  if (!byName && reference.parameters.size() != kernel.parameters.size())
    throw InputError(fmt::format("{}: {} has nothing like {}; give the reference the kernel's "
                                 "parameters, by name or in order",
                                 stranger->place, kernel.name, stranger->name));
  std::vector<Argument> arguments;
  for (Parameter parameter : reference.parameters) {
    Argument argument =
        plan.arguments[byName ? parameterNamed(kernel, parameter.name) - kernel.parameters.data()
                              : arguments.size()];
    const Parameter own = argument.parameter;
    const auto agree = [](const Member &a, const Member &b) {
      return a.count == b.count && a.type.isWhole() == b.type.isWhole();
    };
    if (parameter.passing != own.passing ||
        !std::ranges::equal(parameter.members, own.members, agree))
      throw InputError(fmt::format("{}: {} is '{}', but {} takes '{}' for {}; only the precision "
                                   "may differ",
                                   parameter.place, parameter.name, parameter.written, kernel.name,
                                   own.written, own.name));
    for (Range &range : argument.ranges)
      range.member =
          parameter.members[std::ranges::find(own.members, range.member.offset, &Member::offset) -
                            own.members.begin()];
    parameter.name = own.name;
    argument.parameter = parameter;
    arguments.push_back(argument);
  }
  plan.arguments = arguments;
  return plan;
}

double toleranceFor(const Signature &kernel, const Signature &reference) {
  for (const Signature *function : {&kernel, &reference})
    for (const Parameter &parameter : function->parameters)
      for (const Member &member : parameter.members)
        if (!member.type.isWhole() && member.type.bytes == sizeof(float))
          return 1e-5;
  return 1e-12;
}

void requireFittingOptions(const Options &options, const Signature &kernel) {
  if (kernel.language == Language::Cuda && !kernel.entry)
    throw InputError(kernel.name + " is not __global__; --name the kernel that it launches");
  for (const std::string &flag : options.flags)
    if (const std::string name = flag.substr(0, flag.find('='));
        kernel.entry && (name == "-arch" || name == "-gencode" || name == "--gpu-architecture"))
      throw InputError(flag + " would reach nvcc alone; give --arch before '--' instead");
  if (!kernel.entry &&
      !(options.grid + options.block + options.shared + options.cache + options.arch).empty())
    throw InputError("--grid, --block, --shared, --cache and --arch are for CUDA, and " +
                     kernel.name + " runs on the CPU");
}

} // namespace

Experiment::Experiment(const Options &given)
    : options(given), kernel(readSignature(readable(given.file), given.name, given.flags)),
      reference(kernel), referenceName("an unoptimised build") {
  requireFittingOptions(options, kernel);
  if (!options.reference.empty() || !options.referenceFile.empty()) {
    const std::string &file = options.referenceFile.empty() ? options.file : options.referenceFile;
    const std::string &name = options.reference.empty() ? options.name : options.reference;
    const Language language = file == options.file ? kernel.language : languageOf(file, {});
    reference = readSignature(readable(file), name, flagsFor(language, *this));
    referenceName = options.referenceFile.empty() ? name : name + " in " + file;
  }
  if (reference.entry && !kernel.entry)
    throw InputError("the reference of a CPU kernel must run on the CPU, and " + reference.name +
                     " is __global__");
  tolerance = options.tolerance.value_or(toleranceFor(kernel, reference));

  const Settings settings(options, kernel);
  timed = makePlan(options, kernel, settings);
  SettingsByName small = settings.checkValues;
  if (small.empty()) {
    small = smallerCounts(timed, options.width);
    wasShrunk =
        !small.empty() && !staysLarge(timed, makePlan(options, kernel, overlaid(settings, small)));
    if (!wasShrunk)
      small.clear();
  }
  Settings ofCheck = overlaid(settings, small);
  checked = makePlan(options, kernel, ofCheck);
  if (!options.referenceLayout.empty())
    ofCheck.layouts = {{"", layoutNamed(options.referenceLayout)}};
  ofReference = matchReference(makePlan(options, kernel, ofCheck), kernel, reference);
}

std::vector<std::string> flagsFor(Language language, const Experiment &experiment) {
  const std::vector<std::string> &all = experiment.options.flags;
  const Language own = experiment.kernel.language;
  if (language == own)
    return all;
  std::vector<std::string> flags;
  for (size_t i = 0; i < all.size(); ++i) {
    const bool isCommon = all[i].starts_with("-D") || all[i].starts_with("-I") ||
                          all[i].starts_with("-U") ||
                          (i && (all[i - 1] == "-D" || all[i - 1] == "-I" || all[i - 1] == "-U"));
    if (isCommon ||
        (own != Language::Cuda && language != Language::Cuda && !all[i].starts_with("-std=")))
      flags.push_back(all[i]);
  }
  return flags;
}

} // namespace pragmeter::kernel

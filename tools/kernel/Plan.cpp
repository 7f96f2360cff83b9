#include "tools/kernel/Plan.h"

#include <algorithm>
#include <fmt/format.h>

namespace pragmeter::kernel {
namespace {

constexpr uint64_t mostBytes = uint64_t{1} << 44, mostThreads = 1024, mostBlocks = INT32_MAX;

class Planner {
public:
  Planner(const Options &options, const Signature &kernel, const Settings &settings)
      : options(options), kernel(kernel), settings(settings),
        scope{[this](const std::string &name) { return variable(name); },
              [this](const std::string &array) { return leadingDimension(array); }, options.width} {
  }

  Plan all() {
    for (const Parameter &parameter : kernel.parameters)
      plan.arguments.push_back(argument(parameter));
    if (kernel.entry)
      planLaunch();
    plan.flops = amount({"--flops", "", options.flops});
    plan.bytes = amount({"--bytes", "", options.bytes});
    return plan;
  }

private:
  /// Notes what depends on `name`, and refuses a circle.
  void enter(const std::string &name) {
    if (std::ranges::count(pending, name))
      throw BadValue{name + " depends on itself"};
    for (const std::string &user : pending) {
      if (settings.sizes.contains(user))
        plan.usedInSizes.insert(name);
      if (parameterNamed(kernel, argumentIn(name)))
        plan.derived.insert(user);
    }
    pending.push_back(name);
  }

  Operand variable(const std::string &name) {
    const auto found = settings.values.find(name);
    if (found == settings.values.end())
      throw BadValue{fmt::format("{0} has no value; add --set {0}=VALUE", name)};
    enter(name);
    Operand number = found->second.evaluate(found->second.text, scope);
    pending.pop_back();
    if (const Parameter *parameter = parameterNamed(kernel, name))
      number.isWhole = parameter->members[0].type.isWhole();
    return number;
  }

  Operand leadingDimension(const std::string &array) {
    if (!settings.sizes.contains(array))
      throw BadValue{fmt::format("{} has no array '{}' for ld()", kernel.name, array)};
    const Shape shape = shapeOf(*parameterNamed(kernel, array));
    const bool hasRows = split(settings.sizes.at(array).text, ',').size() == 3;
    return {static_cast<long double>(hasRows ? shape.paddedPoints() * shape.fields
                                     : shape.layout == Layout::Soa   ? shape.paddedPoints()
                                     : shape.layout == Layout::Aosoa ? shape.fields * shape.width
                                                                     : shape.fields),
            true};
  }

  std::array<uint64_t, 3> extents(const Setting &setting, uint64_t most) {
    const std::vector<std::string> parts = split(setting.text, ',');
    std::array<uint64_t, 3> result{1, 1, 1};
    if (parts.size() > result.size())
      throw setting.error("give three numbers at most");
    for (size_t i = 0; i < parts.size(); ++i)
      result[i] = setting.count(parts[i], scope, 1, most);
    return result;
  }

  Shape shapeOf(const Parameter &array) {
    const Setting &size = settings.sizes.at(array.name);
    enter(array.name);
    const auto [points, fields, rows] = extents(size, mostBytes);
    pending.pop_back();
    Shape shape{Layout::Aos, points, fields, rows};
    // A declaration has fixed its own layout.
    for (const std::string &name : {array.declaredSize.empty() ? "" : array.name, array.name})
      if (const auto found = settings.layouts.find(name); found != settings.layouts.end())
        shape.layout = found->second, shape.width = options.width;
    if (double(shape.paddedPoints()) * fields * rows * array.elementBytes > mostBytes)
      throw size.error("no memory holds that much");
    return shape;
  }

  Argument argument(const Parameter &parameter) {
    Argument result{parameter, {}, {}};
    if (settings.sizes.contains(parameter.name)) {
      result.shape = shapeOf(parameter);
      result.ranges = rangesOf(parameter, result.shape.fields, settings.ranges, scope);
      return result;
    }
    for (const Member &member : parameter.members) {
      long double value = 0;
      if (const std::string name = parameter.name + member.path;
          parameter.passing == Parameter::Value)
        requireFit(value = variable(name).value, member.type, settings.values.at(name));
      result.ranges.push_back({member, value, value});
    }
    return result;
  }

  void planLaunch() {
    const Setting block{"--block", "", options.block.empty() ? "256" : options.block};
    plan.block = extents(block, mostThreads);
    if (plan.block[0] * plan.block[1] * plan.block[2] > mostThreads)
      throw block.error(fmt::format("a block has {} threads at most", mostThreads));
    uint64_t points = 1;
    for (const Argument &argument : plan.arguments)
      points = std::max(points, argument.shape.points);
    const std::string enough = std::to_string((points + plan.block[0] - 1) / plan.block[0]);
    plan.grid = extents({"--grid", "", options.grid.empty() ? enough : options.grid}, mostBlocks);
    if (const Setting shared{"--shared", "", options.shared}; !shared.text.empty())
      plan.sharedBytes = shared.count(shared.text, scope, 0, INT32_MAX);
  }

  std::optional<double> amount(const Setting &setting) {
    if (setting.text.empty())
      return std::nullopt;
    const long double value = setting.evaluate(setting.text, scope).value;
    if (value < 0)
      throw setting.error("that is negative");
    requireFit(value, {NumberType::Floating, sizeof(double)}, setting);
    return value;
  }

  const Options &options;
  const Signature &kernel;
  const Settings &settings;
  Scope scope;
  std::vector<std::string> pending; ///< The scalars and sizes that are being worked out.
  Plan plan;
};

} // namespace

Plan makePlan(const Options &options, const Signature &kernel, const Settings &settings) {
  return Planner(options, kernel, settings).all();
}

} // namespace pragmeter::kernel

#include "tools/kernel/Sources.h"

#include <filesystem>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace pragmeter::kernel {
namespace {

std::string literal(const std::string &text) { return fmt::format("{:?}", text); }

std::string regionFor(const Experiment &experiment, const std::string &name) {
  std::string text =
      fmt::format("#pragma meter region({}) skip({})", literal(name), experiment.options.warmUp);
  if (const auto flops = experiment.timed.flops)
    text += fmt::format(" flops({:#})", *flops);
  if (const auto bytes = experiment.timed.bytes)
    text += fmt::format(" bytes({:#})", *bytes);
  return text + "\n";
}

std::string inclusionOf(const Signature &function) {
  return fmt::format("#define main pragmeter_unused_main\n#include \"{}\"\n#undef main\n\n",
                     std::filesystem::absolute(function.file).lexically_normal().string());
}

std::string joined(const std::string &type, const std::string &rest) {
  return type + (type.ends_with('*') ? "" : " ") + rest;
}

/// The arguments are unpacked outside the region, and come from another file, so that the compiler
/// can neither fold them in nor drop the call.
std::string callerOf(const Signature &function, const char *role, const std::string &region) {
  std::string body, result;
  std::vector<std::string> passed;
  for (const Parameter &parameter : function.parameters) {
    const bool isResult = parameter.passing == Parameter::Result;
    const std::string slot =
        fmt::format("({})pragmeter_slots[{}]", joined(parameter.spelling, "*"), passed.size());
    if (isResult) {
      body += fmt::format("  {} = {};\n", joined(parameter.spelling, "*pragmeter_result"), slot);
      result = "*pragmeter_result = ";
      continue;
    }
    const std::string name = parameter.name + (parameter.name == function.name ? "_" : "");
    body += fmt::format("  {} = *{};\n", joined(parameter.spelling, name), slot);
    passed.push_back((parameter.passing == Parameter::Reference ? "*" : "") + name);
  }
  return fmt::format("/* Calls {name} with the arguments that the harness has made. */\n{include}"
                     "{linkage}__attribute__((visibility(\"default\")))\n"
                     "void pragmeter_call_{role}(void **pragmeter_slots) {{\n"
                     "{body}{region}  {result}{name}({passed});\n}}\n",
                     fmt::arg("name", function.name), fmt::arg("include", inclusionOf(function)),
                     fmt::arg("linkage", function.language == Language::C ? "" : "extern \"C\" "),
                     fmt::arg("role", role),
                     fmt::arg("body", body.empty() ? "  (void)pragmeter_slots;\n" : body),
                     fmt::arg("region", region), fmt::arg("result", result),
                     fmt::arg("passed", fmt::format("{}", fmt::join(passed, ", "))));
}

std::string instanceOf(const Signature &kernel) {
  return fmt::format("/* Makes sure that {0} is in the cubin. */\n{1}#ifndef __CUDACC_RTC__\n"
                     "void *pragmeter_entry = (void *){0};\n#endif\n",
                     kernel.name, inclusionOf(kernel));
}

std::string typeName(NumberType type) {
  const char *kind = !type.isWhole() ? "FLOAT" : type.kind == NumberType::Signed ? "INT" : "UINT";
  return kind + std::to_string(type.bytes * 8);
}

std::string constant(long double value, NumberType type) {
  // As a long double, since C has no literal for some 64-bit integers.
  return showValue(value, type) + (type.isWhole() && std::fabs(value) >= 0x1p63L ? ".0L" : "");
}

std::string describe(const Range &range) {
  const Member &member = range.member;
  std::string text =
      fmt::format("{{{}, .low = {}, .high = {}", typeName(member.type),
                  constant(range.low, member.type), constant(range.high, member.type));
  if (range.order != Order::Random)
    text += range.order == Order::Ascending ? ", .order = ASCENDING" : ", .order = SHUFFLED";
  if (!member.path.empty())
    text += ", .member = " + literal(member.path);
  if (member.offset)
    text += fmt::format(", .offset = {}", member.offset);
  if (member.count > 1)
    text += fmt::format(", .extra = {}", member.count - 1);
  if (range.field)
    text += fmt::format(", .one_field = true, .field = {}", *range.field);
  return text + "}";
}

std::string describe(const Argument &argument) {
  const auto &[parameter, shape, ranges] = argument;
  const NumberType type = ranges[0].member.type;
  if (parameter.passing == Parameter::Value && parameter.elementBytes == type.bytes)
    return fmt::format("    SCALAR({}, {}, {}, {}),\n", literal(parameter.name), typeName(type),
                       type.bytes, constant(ranges[0].low, type));
  constexpr const char *layouts[] = {"AOS", "SOA", "AOSOA"};
  std::vector<std::string> values;
  values.reserve(ranges.size());
  for (const Range &range : ranges)
    values.push_back(describe(range));
  return fmt::format("    {{{}, {}, .element_bytes = {},\n"
                     "     .shape = {{{}, .points = {}, .fields = {}, .rows = {}, .width = {}}},\n"
                     "     VALUES({})}},\n",
                     literal(parameter.name),
                     parameter.passing == Parameter::Value    ? "VALUE"
                     : parameter.passing == Parameter::Result ? "RESULT"
                     : parameter.isConst                      ? "CONST_ARRAY"
                                                              : "ARRAY",
                     parameter.elementBytes, layouts[size_t(shape.layout)], shape.points,
                     shape.fields, shape.rows, shape.width, fmt::join(values, ",\n            "));
}

std::string argumentsOf(const Plan &plan, const char *role) {
  std::string text = fmt::format("static struct argument {}_arguments[] = {{\n", role);
  for (const Argument &argument : plan.arguments)
    text += describe(argument);
  return text + "};\n\n";
}

std::string callOnCpu(const char *role, const std::string &name) {
  return fmt::format(
      "void pragmeter_call_{0}(void **slots);\n"
      "static void run_{0}(struct call *call) {{ pragmeter_call_{0}(call->slots); }}\n"
      "static struct call {0} = {{{1}, ARGUMENTS({0}_arguments), &cpu, run_{0}}};\n\n",
      role, literal(name));
}

std::string callOnGpu(const GpuBuild &build, const char *role, const std::string &name,
                      const std::string &run, const Plan &plan, const std::string &cache) {
  return fmt::format("static struct call {} = {{\n    {}, ARGUMENTS({}_arguments), &gpu, {},\n"
                     "    {{{}, {}, .grid = {{{}}}, .block = {{{}}},\n     .shared_bytes = {}, "
                     ".cache = {}}}}};\n\n",
                     build.id, literal(name), role, run, literal(build.cubin), literal(build.entry),
                     fmt::join(plan.grid, ", "), fmt::join(plan.block, ", "), plan.sharedBytes,
                     cache == "l1"       ? "PREFER_L1"
                     : cache == "shared" ? "PREFER_SHARED"
                     : cache == "equal"  ? "PREFER_EQUAL"
                                         : "PREFER_NONE");
}

std::string nameOf(const Experiment &experiment, const GpuBuild &build) {
  return experiment.kernel.name + " (" + build.compiler + ")";
}

} // namespace

const char *suffixOf(Language language) {
  return language == Language::C ? ".c" : language == Language::Cxx ? ".cpp" : ".cu";
}

std::string kernelSource(const Experiment &experiment) {
  const Signature &kernel = experiment.kernel;
  return kernel.entry
             ? instanceOf(kernel)
             : callerOf(kernel, "kernel",
                        "#ifdef __PRAGMETER__\n" + regionFor(experiment, kernel.name) + "#endif\n");
}

std::string referenceSource(const Experiment &experiment) {
  const Signature &reference = experiment.reference;
  return reference.entry ? instanceOf(reference) : callerOf(reference, "reference", "");
}

std::string timeSource(const Experiment &experiment, const std::vector<GpuBuild> &builds) {
  const Options &options = experiment.options;
  std::string text = fmt::format("/* The large run of {}. Its region leaves the warm-up out. */\n"
                                 "#include \"harness/harness.h\"\n\n{}",
                                 options.name, argumentsOf(experiment.timed, "kernel"));
  std::string calls;
  const auto time = [&](const std::string &id) {
    calls += fmt::format("  time_call(&{}, seed, warm_up + timed);\n", id);
  };
  if (builds.empty())
    text += callOnCpu("kernel", options.name), time("kernel");
  for (const GpuBuild &build : builds) {
    const std::string name = nameOf(experiment, build);
    text +=
        fmt::format("static void run_{}(struct call *call) {{\n{}  launch_and_wait(call);\n}}\n",
                    build.id, regionFor(experiment, name));
    text += callOnGpu(build, "kernel", name, "run_" + build.id, experiment.timed, options.cache);
    time(build.id);
  }
  return text + fmt::format("int main(void) {{\n  const uint64_t seed = {}U;\n"
                            "  const unsigned long warm_up = {}, timed = {};\n{}  return 0;\n}}\n",
                            options.seed, options.warmUp, options.repeat, calls);
}

std::string checkSource(const Experiment &experiment, const std::vector<GpuBuild> &builds,
                        const std::optional<GpuBuild> &reference) {
  const Options &options = experiment.options;
  std::string text =
      fmt::format("/* The small run of {}, which compares it with its reference. */\n"
                  "#include \"harness/harness.h\"\n\n{}{}",
                  options.name, argumentsOf(experiment.checked, "kernel"),
                  argumentsOf(experiment.ofReference, "reference"));
  text += reference ? callOnGpu(*reference, "reference", experiment.referenceName,
                                "launch_and_wait", experiment.ofReference, options.cache)
                    : callOnCpu("reference", experiment.referenceName);
  std::string calls;
  const auto check = [&](const std::string &id) {
    calls += fmt::format("  passed &= check_call(&{}, &reference, seed, tolerance);\n", id);
  };
  if (builds.empty())
    text += callOnCpu("kernel", options.name), check("kernel");
  for (const GpuBuild &build : builds) {
    text += callOnGpu(build, "kernel", nameOf(experiment, build), "launch_and_wait",
                      experiment.checked, options.cache);
    check(build.id);
  }
  return text + fmt::format("int main(void) {{\n  const uint64_t seed = {}U;\n"
                            "  const double tolerance = {};\n  bool passed = true;\n"
                            "{}  return passed ? 0 : 1;\n}}\n",
                            options.seed, experiment.tolerance, calls);
}

} // namespace pragmeter::kernel

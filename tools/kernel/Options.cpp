#include "tools/kernel/Options.h"

#include "support/InputError.h"

#include <CLI/CLI.hpp>

namespace pragmeter::kernel {
namespace {

constexpr unsigned mostCalls = 1'000'000'000, widestTile = 1 << 16;

void addData(CLI::App &app, Options &options) {
  app.option_defaults()->group("Data");
  const auto addList = [&](const char *name, auto &list, const char *form, const char *help) {
    app.add_option(name, list, help)->type_name(form)->allow_extra_args(false);
  };
  addList("--set", options.values, "NAME=VALUE", "A scalar, as in n=1e6 or 'ldu=ld(u)'");
  addList("--size", options.sizes, "ARRAY=SIZE", "POINTS[,FIELDS[,ROWS]], as in x=n or u=n,5");
  addList("--range", options.ranges, "ARRAY=RANGE",
          "LOW:HIGH[:ascending|shuffled], also for u[FIELD] or p.MEMBER (1:2)");
  addList("--layout", options.layouts, "[ARRAY=]LAYOUT", "aos, soa or aosoa, each padded");
  app.add_option("--width", options.width, "Points in a tile, and the unit of padding (32)")
      ->check(CLI::Range(1U, widestTile).description(""));
  app.add_option("--seed", options.seed, "Of the data (1)");
  app.option_defaults()->group("The check");
  addList("--check-set", options.checkValues, "NAME=VALUE", "A scalar of the small run");
}

void addCheck(CLI::App &app, Options &options) {
  CLI::Option *reference = app.add_option("--reference", options.reference,
                                          "Compare with this, and not an unoptimised build")
                               ->type_name("FUNCTION");
  app.add_option("--reference-file", options.referenceFile, "Where it is, if not in FILE")
      ->type_name("FILE");
  app.add_option("--reference-layout", options.referenceLayout, "Its layout, if that differs")
      ->check(CLI::IsMember({"aos", "soa", "aosoa"}))
      ->needs(reference);
  app.add_option("--tolerance", options.tolerance, "Relative; 1e-12, or 1e-5 with float");
}

void addTiming(CLI::App &app, Options &options) {
  app.option_defaults()->group("The timed run");
  app.add_option("--warmup", options.warmUp, "Calls that are not timed (3)")
      ->check(CLI::Range(0U, mostCalls).description(""));
  app.add_option("--repeat", options.repeat, "Calls that are (20)")
      ->check(CLI::Range(1U, mostCalls).description(""));
  app.add_option("--flops", options.flops, "Of one call, where the compiler does not count them");
  app.add_option("--bytes", options.bytes, "Likewise");
  app.add_flag("--explain", options.explain, "Say what limits the kernel");
  app.add_option("-o,--output", options.output, "Keep the profile here")->type_name("DIR");
}

void addCuda(CLI::App &app, Options &options) {
  app.option_defaults()->group("CUDA");
  app.add_option("--grid", options.grid, "By default, a thread for each point")
      ->type_name("X[,Y[,Z]]");
  app.add_option("--block", options.block, "By default 256")->type_name("X[,Y[,Z]]");
  app.add_option("--shared", options.shared, "Dynamic shared memory")->type_name("BYTES");
  app.add_option("--cache", options.cache, "What the kernel prefers")
      ->transform(CLI::IsMember({"l1", "shared", "equal"}, CLI::ignore_case));
  app.add_option("--arch", options.arch, "Such as sm_90; by default the GPU's, or else sm_80");
}

} // namespace

std::optional<Options> parseOptions(std::vector<std::string> arguments) {
  Options options;
  // CLI11 would reinterpret the compiler's flags, so it never sees them.
  if (const auto dashes = std::ranges::find(arguments, "--"); dashes != arguments.end()) {
    options.flags.assign(dashes + 1, arguments.end());
    arguments.erase(dashes, arguments.end());
  }
  CLI::App app{"Checks and times one C, C++ or CUDA kernel alone.", "pragmeter kernel"};
  app.add_option("FILE", options.file, "The source");
  app.add_option("--name", options.name, "The kernel, as in flux or 'ns::axpy<float>'")->required();
  app.add_option("--compiler", options.compiler, "By default Clang, or nvcc for CUDA");
  app.add_option("--only", options.only, "Leave the other run out")
      ->check(CLI::IsMember({"check", "time"}));
  std::string kept;
  const CLI::Option *keep = app.add_option("--keep", kept, "Leave the programs and their source")
                                ->expected(0, 1)
                                ->type_name("[DIR]");
  addData(app, options);
  addCheck(app, options);
  addTiming(app, options);
  addCuda(app, options);
  app.footer("The compiler's flags come last:\n"
             "  pragmeter kernel axpy.c --name axpy --set n=1e7 --set a=2 --size x=n --size y=n "
             "-- -march=native");
  try {
    app.parse(std::vector(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::Success &request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError &error) {
    throw InputError(std::string(error.what()) + "; see 'pragmeter kernel --help'");
  }
  if (options.file.empty()) // As in --keep flux.c.
    options.file = std::exchange(kept, "");
  if (options.file.empty())
    throw InputError("name the kernel's FILE; see 'pragmeter kernel --help'");
  if (*keep)
    options.keep = kept;
  if (options.tolerance && !(*options.tolerance >= 0 && std::isfinite(*options.tolerance)))
    throw InputError("--tolerance must be a number, and not negative");
  return options;
}

} // namespace pragmeter::kernel

// The GCC plugin that counts work. pragmeter-cc builds it for the user's own gcc, so this folder
// and plugin/work keep to C++17.

#include "plugin/gcc/Counting.h"

#include <plugin-version.h>

/// GCC loads no plugin without it. The Apache License 2.0 is compatible with version 3 of the GPL.
int plugin_is_GPL_compatible;

namespace pragmeter::gcc {
namespace {

Context context;

class Pass : public gimple_opt_pass {
public:
  using Action = unsigned (*)(function *); ///< Returns what GCC has to do after it.

  static void add(const char *plugin, const char *name, pass_positioning_ops side,
                  const char *neighbour, Action action) {
    const pass_data data = {GIMPLE_PASS, name, OPTGROUP_NONE, TV_NONE, PROP_ssa | PROP_cfg, 0, 0,
                            0,           0};
    register_pass_info place = {new Pass(data, action), neighbour, 1, side};
    register_callback(plugin, PLUGIN_PASS_MANAGER_SETUP, nullptr, &place);
  }

  bool gate(function *body) override { return context.callees.isCounted(body->decl); }
  unsigned execute(function *body) override { return action(body); }

private:
  Pass(const pass_data &data, Action action) : gimple_opt_pass(data, g), action(action) {}

  Action action;
};

void install(const char *plugin) {
  // Before any optimisation, while the source's names and Fortran's temporaries can still be seen.
  Pass::add(plugin, "*pragmeter-source", PASS_POS_INSERT_AFTER, "ssa", [](function *body) {
    context.findings.readSource(body);
    return 0U;
  });
  // After inlining, and before the function's own optimisation.
  Pass::add(plugin, "*pragmeter-findings", PASS_POS_INSERT_AFTER, "ehdisp", [](function *body) {
    context.findings.begin(body);
    return 0U;
  });
  // When the loops have their final order, and their accesses are still those of the source.
  Pass::add(plugin, "*pragmeter-strides", PASS_POS_INSERT_BEFORE, "ifcvt", [](function *body) {
    context.findings.findStrides(body);
    return 0U;
  });
  // After vectorisation and fusing, and after GCC has drawn all its conclusions about the function,
  // so that its callers are optimised as they are without us.
  Pass::add(plugin, "pragmeter", PASS_POS_INSERT_BEFORE, "isel", [](function *body) {
    countIn(body, context);
    return unsigned(TODO_update_ssa);
  });
  const auto on = [&](plugin_event event, plugin_callback_func callback) {
    register_callback(plugin, event, callback, nullptr);
  };
  on(PLUGIN_ALL_IPA_PASSES_END, [](void *, void *) { context.callees.excludeResolvers(); });
  on(PLUGIN_PASS_EXECUTION,
     [](void *pass, void *) { context.findings.await(static_cast<opt_pass *>(pass)); });
  on(PLUGIN_FINISH_UNIT, [](void *, void *) { Runtime::registerFile(); });
  register_callback(plugin, PLUGIN_REGISTER_GGC_ROOTS, nullptr,
                    const_cast<ggc_root_tab *>(Runtime::roots()));
}

} // namespace
} // namespace pragmeter::gcc

int plugin_init(plugin_name_args *plugin, plugin_gcc_version *version) {
  // GCC's own check compares the arguments of configure too, which moving an installation changes.
  if (strcmp(version->basever, gcc_version.basever) != 0 ||
      strcmp(version->datestamp, gcc_version.datestamp) != 0) {
    error("the plugin of Pragmeter was built for GCC %s, %s", gcc_version.basever,
          gcc_version.datestamp);
    return 1;
  }
  for (int number = 0; number < plugin->argc; ++number)
    if (const char *value = plugin->argv[number].value)
      pragmeter::gcc::context.perBlock |= value == std::string_view("per-block");
  pragmeter::gcc::install(plugin->base_name);
  return 0;
}

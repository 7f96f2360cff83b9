#include "rewrite/fortran/Calls.h"

namespace pragmeter::fortran {
namespace {

struct Procedure {
  std::string name;
  std::vector<std::string> arguments;
};

const std::vector<Procedure> procedures = {
    {"pragmeter_f_start", {"site", "text"}},
    {"pragmeter_f_stop", {"site"}},
    {"pragmeter_f_stop_loop", {"site", "count"}},
    {"pragmeter_f_stop_counted", {"site", "trips"}},
    {"pragmeter_f_begin_work", {"site", "text", "saved"}},
    {"pragmeter_f_start_work", {"site", "text", "saved", "work"}},
    {"pragmeter_f_add_work", {"site", "saved", "work"}},
    {"pragmeter_f_keep", {"any"}},
};

const std::map<std::string, std::string> declarationOf = {
    {"site", "integer(kind=8) site(4)"},
    {"text", "character(len=*) text"},
    {"count", "integer(kind=8) count"},
    {"saved", "integer(kind=8) saved"},
    {"work", "real(kind=8) work(2)"},
    {"any", "integer any"},
    {"trips", "integer(kind=8), value :: trips"},
};

bool calls(const Unit &unit, const Edits &edits, const std::string &name) {
  const std::string call = "call " + name + '(';
  for (auto edit = edits.lower_bound(unit.start); edit != edits.upper_bound(unit.bodyEnd); ++edit)
    for (const Code *code : {&edit->second.prologue, &edit->second.before, &edit->second.after})
      for (const NewStatement &statement : *code)
        if (statement.text.find(call) != std::string::npos)
          return true;
  return false;
}

} // namespace

Code interfacesFor(const Program &program, const Unit &unit, const Edits &edits) {
  Code code;
  auto add = [&](std::string text) {
    code.push_back({std::move(text), program[unit.start].firstLine});
  };
  add("interface");
  for (const auto &[name, arguments] : procedures) {
    if (!calls(unit, edits, name))
      continue;
    std::string list;
    for (const std::string &argument : arguments)
      list += (list.empty() ? "" : ", ") + argument;
    add("subroutine " + name + '(' + list + ')');
    for (const std::string &argument : arguments)
      add(declarationOf.at(argument));
    if (list == "any")
      add(program.dialect.compiler == Compiler::Flang ? "!dir$ ignore_tkr any"
                                                      : "!gcc$ attributes no_arg_check :: any");
    add("end subroutine " + name);
  }
  add("end interface");
  return code;
}

} // namespace pragmeter::fortran

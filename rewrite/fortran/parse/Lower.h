// Flang's parse tree, reduced to an outline. Include it nowhere but in Parse.cpp: Flang's headers
// are slow to compile.
#pragma once

#include "rewrite/fortran/parse/Declarations.h"
#include "rewrite/source/Text.h"

#include <flang/Parser/parse-tree.h>

#include <functional>

namespace pragmeter::fortran {

namespace tree = Fortran::parser;

template <class T, class... Choices>
concept AnyOf = (std::is_same_v<T, Choices> || ...);

template <class T> const T &unwrap(const T &node) { return node; }
template <class T> const T &unwrap(const Fortran::common::Indirection<T> &node) {
  return node.value();
}

/// Fills in one Statement from its node.
class Describer {
public:
  /// Gives the place in the statement's text of a character of the parser's.
  using Place = std::function<size_t(const char *)>;

  Describer(Statement &statement, const Place &placeOf) : out(statement), placeOf(placeOf) {}

  template <class T> void describe(const T &node) {
    using namespace tree;
    if constexpr (AnyOf<T, FunctionStmt, SubroutineStmt>) {
      unit(Role::Procedure, std::get<Name>(node.t));
      prefixes(std::get<0>(node.t));
    } else if constexpr (AnyOf<T, ProgramStmt, MpSubprogramStmt>) {
      unit(Role::Procedure, node.v);
    } else if constexpr (AnyOf<T, ModuleStmt>) {
      unit(Role::Module, node.v);
    } else if constexpr (AnyOf<T, SubmoduleStmt>) {
      unit(Role::Module, std::get<Name>(node.t));
    } else if constexpr (AnyOf<T, BlockDataStmt>) {
      out.role = Role::Module;
    } else if constexpr (AnyOf<T, ContainsStmt>) {
      out.role = Role::Contains;
    } else if constexpr (AnyOf<T, EndFunctionStmt, EndSubroutineStmt, EndProgramStmt, EndModuleStmt,
                               EndMpSubprogramStmt, EndSubmoduleStmt, EndBlockDataStmt>) {
      out.role = Role::UnitEnd;
    } else if constexpr (AnyOf<T, FormatStmt, DataStmt, NamelistStmt>) {
      out.role = Role::Inert;
    } else if constexpr (AnyOf<T, EntryStmt>) {
      unit(Role::Entry, std::get<Name>(node.t));
    } else if constexpr (AnyOf<T, StmtFunctionStmt>) {
      out.role = Role::FunctionLike;
      out.name = std::get<Name>(node.t).ToString();
    } else if constexpr (AnyOf<T, ActionStmt>) {
      out.role = Role::Action;
      action(node);
    } else if constexpr (AnyOf<T, AssignmentStmt, WhereStmt, ForallStmt, ForallAssignmentStmt>) {
      out.role = Role::Action;
    } else if constexpr (AnyOf<T, LabelDoStmt>) {
      loop(std::get<0>(node.t), std::get<1>(node.t));
    } else if constexpr (AnyOf<T, NonLabelDoStmt>) {
      name(std::get<0>(node.t));
      loop(std::get<1>(node.t).value_or(0), std::get<2>(node.t));
    } else if constexpr (AnyOf<T, IfThenStmt, CriticalStmt, ChangeTeamStmt>) {
      open(Opens::Plain, std::get<0>(node.t));
    } else if constexpr (AnyOf<T, BlockStmt>) {
      open(Opens::Block, node.v);
    } else if constexpr (AnyOf<T, AssociateStmt>) {
      open(Opens::Association, std::get<0>(node.t));
    } else if constexpr (AnyOf<T, SelectCaseStmt, SelectRankStmt, SelectTypeStmt>) {
      open(Opens::Selection, std::get<0>(node.t));
    } else if constexpr (AnyOf<T, WhereConstructStmt, ForallConstructStmt>) {
      open(Opens::ArrayAssignments, std::get<0>(node.t));
    } else if constexpr (AnyOf<T, ElseIfStmt, ElseStmt, CaseStmt, SelectRankCaseStmt, TypeGuardStmt,
                               MaskedElsewhereStmt, ElsewhereStmt>) {
      out.role = Role::Middle;
    } else if constexpr (AnyOf<T, EndDoStmt, EndIfStmt, EndSelectStmt, EndBlockStmt, EndWhereStmt,
                               EndForallStmt, EndAssociateStmt, EndCriticalStmt,
                               EndChangeTeamStmt>) {
      out.role = Role::Close;
      out.endsLoop = AnyOf<T, EndDoStmt>;
    } else {
      describeDeclaration(out);
    }
  }

private:
  /// A stretch of the parser's text as the user wrote it.
  std::string spell(tree::CharBlock cooked) const {
    const std::string_view text = trimLeft(trimRight({cooked.begin(), cooked.size()}));
    const size_t first = placeOf(&text.front());
    return out.text.substr(first, placeOf(&text.back()) + 1 - first);
  }

  void name(const std::optional<tree::Name> &given) { out.name = given ? given->ToString() : ""; }

  void unit(Role role, const tree::Name &given) {
    out.role = role;
    out.name = spell(given.source);
  }

  void open(Opens opens, const std::optional<tree::Name> &given) {
    out.role = Role::Open;
    out.opens = opens;
    name(given);
  }

  void prefixes(const std::list<tree::PrefixSpec> &specs) {
    out.recursive = std::ranges::any_of(specs, [](const tree::PrefixSpec &spec) {
      return std::holds_alternative<tree::PrefixSpec::Recursive>(spec.u);
    });
  }

  template <class T> std::string expression(const T &node) const {
    if constexpr (AnyOf<T, tree::Expr>)
      return spell(node.source);
    else
      return expression(unwrap(node.thing));
  }
  template <class T> std::string expression(const std::optional<T> &node) const {
    return node ? expression(*node) : "";
  }

  void loop(Label endLabel, const std::optional<tree::LoopControl> &control) {
    using Control = tree::LoopControl;
    out.role = Role::Do;
    out.loop.endLabel = endLabel;
    if (!control)
      return;
    if (const auto *bounds = std::get_if<Control::Bounds>(&control->u)) {
      out.loop.ranges.push_back({bounds->name.thing.ToString(), expression(bounds->lower),
                                 expression(bounds->upper), expression(bounds->step)});
    } else if (const auto *concurrent = std::get_if<Control::Concurrent>(&control->u)) {
      const auto &[type, controls, mask] = std::get<tree::ConcurrentHeader>(concurrent->t).t;
      out.loop.concurrent = true;
      out.loop.mask = expression(mask);
      if (type)
        out.loop.indexType = indexType();
      for (const tree::ConcurrentControl &range : controls)
        out.loop.ranges.push_back(
            {std::get<0>(range.t).ToString(), expression(std::get<1>(range.t)),
             expression(std::get<2>(range.t)), expression(std::get<3>(range.t))});
    }
  }

  /// The type node keeps no text; it is all that stands between the header's `(` and `::`.
  std::string indexType() const {
    const size_t first = out.text.find('(') + 1;
    return out.text.substr(first, out.text.find("::") - first);
  }

  void jump(Jump kind, std::vector<Label> targets = {}) {
    out.jump = kind;
    out.targets = std::move(targets);
  }

  template <class List> void transfers(const List &specs) {
    for (const auto &spec : specs)
      std::visit(
          [&]<class T>(const T &value) {
            if constexpr (AnyOf<T, tree::ErrLabel, tree::EndLabel, tree::EorLabel>) {
              out.jump = Jump::Transfer;
              out.targets.push_back(value.v);
            }
          },
          spec.u);
  }

  void action(const tree::ActionStmt &node) {
    std::visit([&](const auto &inner) { actionOf(unwrap(inner)); }, node.u);
  }

  template <class T> void actionOf(const T &node) {
    using namespace tree;
    if constexpr (AnyOf<T, IfStmt>) {
      const auto &guarded = std::get<1>(node.t);
      out.action = placeOf(guarded.source.begin() + isBlank(guarded.source.front()));
      action(guarded.statement);
    } else if constexpr (AnyOf<T, ReturnStmt>) {
      jump(Jump::Return);
    } else if constexpr (AnyOf<T, StopStmt>) {
      jump(Jump::Stop);
    } else if constexpr (AnyOf<T, ExitStmt, CycleStmt>) {
      jump(AnyOf<T, ExitStmt> ? Jump::Exit : Jump::Cycle);
      name(node.v);
    } else if constexpr (AnyOf<T, GotoStmt>) {
      jump(Jump::Goto, {static_cast<fortran::Label>(node.v)});
    } else if constexpr (AnyOf<T, ComputedGotoStmt>) {
      jump(Jump::ComputedGoto, {std::get<0>(node.t).begin(), std::get<0>(node.t).end()});
    } else if constexpr (AnyOf<T, AssignedGotoStmt>) {
      jump(Jump::AssignedGoto, {std::get<1>(node.t).begin(), std::get<1>(node.t).end()});
      out.name = std::get<Name>(node.t).ToString();
    } else if constexpr (AnyOf<T, AssignStmt>) {
      jump(Jump::Assign, {static_cast<fortran::Label>(std::get<0>(node.t))});
      out.name = std::get<Name>(node.t).ToString();
    } else if constexpr (AnyOf<T, ArithmeticIfStmt>) {
      const auto &[value, negative, zero, positive] = node.t;
      jump(Jump::ArithmeticIf);
      for (const auto target : {negative, zero, positive})
        out.targets.push_back(target);
    } else if constexpr (AnyOf<T, ReadStmt, WriteStmt>) {
      transfers(node.controls);
    } else if constexpr (AnyOf<T, OpenStmt, CloseStmt, WaitStmt, BackspaceStmt, EndfileStmt,
                               RewindStmt, FlushStmt>) {
      transfers(node.v);
    } else if constexpr (AnyOf<T, InquireStmt>) {
      if (const auto *specs = std::get_if<std::list<InquireSpec>>(&node.u))
        transfers(*specs);
    } else if constexpr (AnyOf<T, CallStmt>) {
      for (const ActualArgSpec &argument : std::get<1>(node.call.t))
        if (const auto *target = std::get_if<AltReturnSpec>(&std::get<1>(argument.t).u)) {
          out.jump = Jump::AlternateReturn;
          out.targets.push_back(target->v);
        }
    } else if constexpr (AnyOf<T, AssignmentStmt>) {
      const std::string target = std::get<0>(node.t).GetSource().ToString();
      out.assigns = std::ranges::all_of(target, isNameCharacter);
      out.name = out.assigns ? target : "";
    }
  }

  Statement &out;
  const Place &placeOf;
};

} // namespace pragmeter::fortran

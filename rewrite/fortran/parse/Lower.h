// Flang's parse tree, reduced to an outline. Include it nowhere but in Parse.cpp: Flang's headers
// are slow to compile.
#pragma once

#include "rewrite/fortran/parse/Outline.h"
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
  /// Gives a stretch of the parser's text as the user spelt it.
  using Spelling = std::function<std::string(tree::CharBlock)>;

  Describer(Statement &statement, const char *start, const Spelling &spell)
      : out(statement), start(start), spell(spell) {}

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
    } else if constexpr (AnyOf<T, OtherSpecificationStmt>) {
      std::visit([&](const auto &inner) { declaration(unwrap(inner)); }, node.u);
    } else {
      declaration(node);
    }
  }

private:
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

  template <class... Wanted, class List> static bool has(const List &specs) {
    return std::ranges::any_of(
        specs, [](const auto &spec) { return (std::holds_alternative<Wanted>(spec.u) || ...); });
  }

  void prefixes(const std::list<tree::PrefixSpec> &specs) {
    using Prefix = tree::PrefixSpec;
    out.pure = has<Prefix::Pure, Prefix::Elemental>(specs) && !has<Prefix::Impure>(specs);
    out.recursive = has<Prefix::Recursive>(specs);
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
      out.action = guarded.source.begin() - start;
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

  void declare(const tree::Name &given, bool array, bool plain = false) {
    out.variables.push_back({given.ToString(), array, plain && !array});
  }

  template <class T> void declaration(const T &node) {
    using namespace tree;
    if constexpr (AnyOf<T, TypeDeclarationStmt>) {
      const auto &[type, attributes, entities] = node.t;
      const auto *intrinsic = std::get_if<IntrinsicTypeSpec>(&type.u);
      const bool plain = intrinsic &&
                         !std::holds_alternative<IntrinsicTypeSpec::Character>(intrinsic->u) &&
                         !has<Allocatable, Pointer, tree::Optional, CoarraySpec>(attributes);
      for (const EntityDecl &entity : entities)
        declare(std::get<0>(entity.t), has<ArraySpec>(attributes) || std::get<1>(entity.t), plain);
    } else if constexpr (AnyOf<T, DimensionStmt>) {
      for (const auto &entity : node.v)
        declare(std::get<0>(entity.t), true);
    } else if constexpr (AnyOf<T, AllocatableStmt, TargetStmt, PointerStmt>) {
      for (const auto &entity : node.v)
        declare(std::get<0>(entity.t), std::get<1>(entity.t).has_value());
    } else if constexpr (AnyOf<T, BasedPointerStmt>) {
      for (const auto &entity : node.v)
        declare(std::get<1>(entity.t), std::get<2>(entity.t).has_value());
    } else if constexpr (AnyOf<T, OptionalStmt>) {
      for (const Name &entity : node.v)
        declare(entity, false);
    } else if constexpr (AnyOf<T, CommonStmt>) {
      for (const auto &block : node.v)
        for (const CommonBlockObject &entity : std::get<1>(block.t))
          declare(std::get<0>(entity.t), std::get<1>(entity.t).has_value(), true);
    } else if constexpr (AnyOf<T, SaveStmt>) {
      out.savesAll = node.v.empty();
    } else if constexpr (AnyOf<T, ImplicitStmt>) {
      out.implicitNone = node.u.index() == 1;
    } else if constexpr (AnyOf<T, UseStmt>) {
      out.usesModule = true;
    }
  }

  Statement &out;
  const char *start;
  const Spelling &spell;
};

} // namespace pragmeter::fortran

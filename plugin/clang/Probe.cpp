#include "plugin/clang/Probe.h"

#include <clang/AST/Attr.h>
#include <clang/AST/StmtOpenMP.h>

using namespace clang;

namespace pragmeter {
namespace {

/// A loop construct's pre-init declarations are the only place where code can run once on each
/// thread of a combined construct. Their setter is protected.
struct LoopPreInits : OMPLoopDirective {
  static void set(OMPLoopDirective &loop, Stmt *preInits) {
    (loop.*&LoopPreInits::setPreInits)(preInits);
  }
};

SourceLocation anchor(const Site &site) {
  return site.statements.empty() ? site.pragma->location : site.statements[0]->getBeginLoc();
}

} // namespace

Probe::Probe(const Site &site, FunctionDecl &function, RuntimeInterface &runtime)
    : site(site), build(function.getASTContext(), anchor(site)), function(function),
      runtime(runtime), descriptor(runtime.descriptor(build, site)),
      verdict(site.lastCalls.empty() ? nullptr : runtime.verdictOn(site)),
      leave(site.flags & PRAGMETER_SITE_COUNTS_ITERATIONS ? runtime.leaveLoop : runtime.leave),
      frame(frameVariable(build.zero(build.context.VoidPtrTy), leave)), counterFrame(frame) {
  if (site.flags & PRAGMETER_SITE_TEAM_ITERATIONS)
    counterFrame =
        frameVariable(build.choose(isOn(), siteAddress(), build.zero(build.context.VoidPtrTy)),
                      runtime.leaveTeamLoop);
}

VarDecl *Probe::frameVariable(Expr *token, FunctionDecl *cleanup) const {
  Expr *none = build.zero(runtime.frame.iterations->getType());
  VarDecl *variable =
      build.variable(&function, "pragmeter.frame", build.list({token, none}, runtime.frame.type));
  variable->addAttr(CleanupAttr::CreateImplicit(build.context, cleanup));
  return variable;
}

Expr *Probe::token() const { return build.member(build.name(frame), runtime.frame.token); }

Expr *Probe::siteAddress() const { return build.untyped(build.address(descriptor)); }

Expr *Probe::isOn() const {
  Expr *on = build.isZero(build.member(descriptor, runtime.siteOff));
  if (verdict)
    on = build.both(build.isSet(build.name(verdict)), on);
  if (!function.isConstexpr())
    return on;
  return build.both(build.isZero(build.call(runtime.isConstantEvaluated, {})), on);
}

Expr *Probe::amount(Expr *clause) const {
  Expr *none = build.zero(build.context.DoubleTy);
  if (!clause || !site.sharesWork)
    return clause ? clause : none;
  return build.choose(build.isZero(build.call(runtime.threadNumber, {})), clause, none);
}

Stmt *Probe::declaration() const { return build.declare({frame}); }

Stmt *Probe::start() const {
  if (!site.flops && !site.bytes)
    return build.when(
        isOn(), build.assign(token(), build.call(runtime.start,
                                                 {siteAddress(), runtime.frameAddress(build)})));

  VarDecl *saved =
      build.variable(&function, "pragmeter.saved", build.call(runtime.workBegin, siteAddress()));
  Expr *state = build.read(build.name(saved));
  Expr *flops = amount(site.flops), *bytes = amount(site.bytes);
  Expr *action = site.shape == Site::Shape::Point
                     ? build.call(runtime.addWork, {siteAddress(), state, flops, bytes})
                     : build.assign(token(), build.call(runtime.startWithWork,
                                                        {siteAddress(), runtime.frameAddress(build),
                                                         state, flops, bytes}));
  return build.when(
      isOn(), build.block({build.declare({saved}), build.when(build.isSet(build.name(saved)),
                                                              build.fullExpression(action))}));
}

Stmt *Probe::stop() const {
  return build.when(build.isSet(token()),
                    build.block({build.call(leave, build.address(build.name(frame))),
                                 build.assign(token(), build.zero(build.context.VoidPtrTy))}));
}

Stmt *Probe::countIteration() const {
  Expr *counter = build.member(build.name(counterFrame), runtime.frame.iterations);
  if (site.callsSetjmp) // longjmp would restore a register to an older count.
    counter->setType(counter->getType().withVolatile());
  return build.increment(counter);
}

void Probe::addTeamCounter() const {
  Stmt *preInits = site.openMPLoop->getPreInits();
  if (auto *block = dyn_cast_or_null<CompoundStmt>(preInits)) {
    SmallVector<Stmt *> statements(block->body());
    statements.push_back(build.declare({counterFrame}));
    return LoopPreInits::set(*site.openMPLoop, build.block(statements));
  }
  SmallVector<Decl *> declarations;
  if (preInits)
    llvm::append_range(declarations, cast<DeclStmt>(preInits)->decls());
  declarations.push_back(counterFrame);
  LoopPreInits::set(*site.openMPLoop, build.declare(declarations));
}

Stmt *Probe::holdResults() const {
  // The asm reads a copy, so that the variable itself can stay in a register.
  SmallVector<Stmt *> uses;
  for (const Result &result : site.results) {
    VarDecl *copy = build.variable(&function, "pragmeter.result",
                                   build.read(build.name(result.variable, result.captured)));
    uses.append({build.declare({copy}), build.opaqueUse(build.name(copy))});
  }
  return build.when(build.isSet(token()), build.block(uses));
}

Stmt *Probe::holdReturned(ReturnStmt &exit) const {
  const Builder here(build.context, exit.getReturnLoc());
  VarDecl *value = here.variable(&function, "pragmeter.result", exit.getRetValue());
  return here.block(
      {here.declare({value}), here.when(here.isSet(token()), here.opaqueUse(here.name(value))),
       ReturnStmt::Create(here.context, here.location, here.read(here.name(value)), nullptr)});
}

} // namespace pragmeter

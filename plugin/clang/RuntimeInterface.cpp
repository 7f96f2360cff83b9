#include "plugin/clang/RuntimeInterface.h"

#include "plugin/clang/BuildFlags.h"
#include "sites/release/Differences.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/AST/Attr.h>
#include <clang/Basic/Builtins.h>
#include <clang/Basic/TargetInfo.h>
#include <clang/Frontend/CompilerInstance.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/xxhash.h>

using namespace clang;

namespace pragmeter {
namespace {

struct Record {
  QualType type;
  std::vector<FieldDecl *> fields;
};

Record defineRecord(const Builder &build, StringRef name,
                    ArrayRef<std::pair<StringRef, QualType>> members) {
  ASTContext &context = build.context;
  RecordDecl *record = context.buildImplicitRecord(name);
  record->startDefinition();
  std::vector<FieldDecl *> fields;
  for (const auto &[member, type] : members) {
    fields.push_back(FieldDecl::Create(context, record, {}, {}, &context.Idents.get(member), type,
                                       nullptr, nullptr, /*Mutable=*/false, ICIS_NoInit));
    fields.back()->setAccess(AS_public);
    record->addDecl(fields.back());
  }
  record->completeDefinition();
  return {context.getTypeDeclType(static_cast<const TypeDecl *>(record)), fields};
}

} // namespace

RuntimeInterface::RuntimeInterface(CompilerInstance &compiler, SourceLocation location,
                                   bool precompiles)
    : compiler(compiler), build(compiler.getASTContext(), location),
      buildRecord(buildRecordOf(compiler)) {
  ASTContext &context = build.context;
  const QualType u32 = context.UnsignedIntTy, u64 = context.UnsignedLongLongTy;
  const QualType pointer = context.VoidPtrTy, real = context.DoubleTy;

  const Record site = defineRecord(build, "__pragmeter_site",
                                   {{"size", u32},
                                    {"version", u32},
                                    {"off", u32.withVolatile()},
                                    {"index", u32},
                                    {"kind", u32},
                                    {"flags", u32},
                                    {"line", u32},
                                    {"depth", u32},
                                    {"skip", u64},
                                    {"id", u64},
                                    {"name", pointer},
                                    {"file", pointer},
                                    {"function", pointer},
                                    {"digest", u64},
                                    {"build", pointer}});
  siteType = site.type;
  siteOff = site.fields[2];
  const Record state =
      defineRecord(build, "__pragmeter_frame", {{"token", pointer}, {"iterations", u64}});
  frame = {state.type, state.fields[0], state.fields[1]};

  start = external("pragmeter_start", pointer, {pointer, pointer});
  workBegin = external("pragmeter_work_begin", u64, {pointer});
  startWithWork =
      external("pragmeter_start_with_work", pointer, {pointer, pointer, u64, real, real});
  addWork = external("pragmeter_add_work", context.VoidTy, {pointer, u64, real, real});
  threadNumber = external("omp_get_thread_num", context.IntTy, {});

  isConstantEvaluated = function("__builtin_is_constant_evaluated", context.BoolTy, {}, SC_Extern);
  isConstantEvaluated->addAttr(
      BuiltinAttr::CreateImplicit(context, Builtin::BI__builtin_is_constant_evaluated));

  // Unlike __builtin_frame_address, this costs the user's function no register.
  const llvm::Triple &target = context.getTargetInfo().getTriple();
  if (target.isX86() || target.isAArch64())
    returnAddressSlot = external("llvm.addressofreturnaddress.p0", pointer, {});

  // Precompiled files bring their own helpers into the compilations that use them.
  const std::string suffix = precompiles
                                 ? "_" + llvm::utohexstr(llvm::xxh3_64bits(
                                             compiler.getFrontendOpts().Inputs.front().getFile()))
                                 : "";
  leave = closer("__pragmeter_leave" + suffix, "pragmeter_stop", false);
  leaveLoop = closer("__pragmeter_leave_loop" + suffix, "pragmeter_stop_loop", true);
  leaveTeamLoop = closer("__pragmeter_leave_team" + suffix, "pragmeter_team_iterations", true);
}

FunctionDecl *RuntimeInterface::function(StringRef name, QualType result,
                                         ArrayRef<QualType> parameters,
                                         StorageClass storage) const {
  ASTContext &context = build.context;
  const QualType type = context.getFunctionType(result, parameters, {});
  auto *declared = FunctionDecl::Create(context, context.getTranslationUnitDecl(), build.location,
                                        build.location, &context.Idents.get(name), type,
                                        context.getTrivialTypeSourceInfo(type), storage);
  SmallVector<ParmVarDecl *> declaredParameters;
  for (const QualType parameter : parameters) {
    declaredParameters.push_back(ParmVarDecl::Create(context, declared, build.location,
                                                     build.location, nullptr, parameter, nullptr,
                                                     SC_None, nullptr));
    declaredParameters.back()->setScopeInfo(0, declaredParameters.size() - 1);
  }
  declared->setParams(declaredParameters);
  declared->setImplicit();
  declared->setIsUsed();
  declared->addAttr(NoThrowAttr::CreateImplicit(context));
  declared->addAttr(NoDebugAttr::CreateImplicit(context));
  return declared;
}

FunctionDecl *RuntimeInterface::external(StringRef name, QualType result,
                                         ArrayRef<QualType> parameters) const {
  FunctionDecl *declared = function(name, result, parameters, SC_Extern);
  declared->addAttr(AsmLabelAttr::CreateImplicit(build.context, name));
  declared->addAttr(VisibilityAttr::CreateImplicit(build.context, VisibilityAttr::Default));
  return declared;
}

FunctionDecl *RuntimeInterface::closer(const std::string &name, StringRef callee,
                                       bool withIterations) const {
  ASTContext &context = build.context;
  FunctionDecl *helper =
      function(name, context.VoidTy, {context.getPointerType(frame.type)}, SC_Static);
  helper->setImplicitlyInline();
  helper->addAttr(AlwaysInlineAttr::CreateImplicit(context));
  helper->addAttr(NoInstrumentFunctionAttr::CreateImplicit(context));
  helper->addAttr(NoProfileFunctionAttr::CreateImplicit(context));

  const auto field = [&](FieldDecl *which) {
    return build.read(build.member(build.read(build.name(helper->getParamDecl(0))), which));
  };
  SmallVector<Expr *> arguments{field(frame.token)};
  SmallVector<QualType> parameters{frame.token->getType()};
  if (withIterations) {
    arguments.push_back(field(frame.iterations));
    parameters.push_back(frame.iterations->getType());
  }
  helper->setBody(
      build.block(build.when(build.isSet(field(frame.token)),
                             build.call(external(callee, context.VoidTy, parameters), arguments))));
  compiler.getASTConsumer().HandleTopLevelDecl(DeclGroupRef(helper));
  return helper;
}

void RuntimeInterface::announceCuda() const {
  ASTContext &context = build.context;
  FunctionDecl *constructor = function("__pragmeter_announce_cuda", context.VoidTy, {}, SC_Static);
  constructor->addAttr(release::withDefaultPriority<ConstructorAttr>(context));
  constructor->addAttr(NoInstrumentFunctionAttr::CreateImplicit(context));
  constructor->addAttr(NoProfileFunctionAttr::CreateImplicit(context));
  constructor->setBody(
      build.block(build.call(external("pragmeter_uses_cuda", context.VoidTy, {}), {})));
  compiler.getASTConsumer().HandleTopLevelDecl(DeclGroupRef(constructor));
}

Expr *RuntimeInterface::descriptor(const Builder &build, const Site &site) const {
  ASTContext &context = build.context;
  const auto u32 = [&](uint64_t value) { return build.integer(value, context.UnsignedIntTy); };
  const auto u64 = [&](uint64_t value) { return build.integer(value, context.UnsignedLongLongTy); };
  Expr *fields = build.list(
      {u32(context.getTypeSizeInChars(siteType).getQuantity()), u32(PRAGMETER_ABI_VERSION), u32(0),
       u32(0), u32(site.kind), u32(site.flags), u32(site.line), u32(site.depth), u64(site.skip),
       u64(site.id), build.string(site.name), build.string(site.file), build.string(site.function),
       u64(site.digest), build.string(buildRecord)},
      siteType);
  // A literal needs no name, no capture, and no declaration, which constexpr functions forbid.
  return new (context) CompoundLiteralExpr(
      build.location, context.getTrivialTypeSourceInfo(siteType), siteType, VK_LValue, fields,
      /*fileScope=*/true);
}

VarDecl *RuntimeInterface::verdictOn(const Site &site) {
  VarDecl *&verdict = verdicts[site.pragma];
  if (!verdict) {
    verdict = build.variable(build.context.getTranslationUnitDecl(),
                             "__pragmeter_kept_" + std::to_string(verdicts.size()),
                             build.zero(build.context.IntTy));
    verdict->setStorageClass(SC_Static);
  }
  return verdict;
}

void RuntimeInterface::settle(const Site &site, bool isKept) const {
  if (VarDecl *verdict = verdicts.lookup(site.pragma)) {
    verdict->setInit(build.integer(isKept, build.context.IntTy));
    compiler.getASTConsumer().HandleTopLevelDecl(DeclGroupRef(verdict));
  }
}

Expr *RuntimeInterface::frameAddress(const Builder &build) const {
  return returnAddressSlot ? build.call(returnAddressSlot, {})
                           : build.zero(build.context.VoidPtrTy);
}

} // namespace pragmeter

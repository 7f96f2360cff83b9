#include "sites/bind/OpenACC.h"

#include <clang/AST/StmtOpenACC.h>

using namespace clang;

namespace pragmeter {

OpenACC asOpenACC(const Stmt *statement) {
  const auto *construct = dyn_cast_or_null<OpenACCConstructStmt>(statement);
  if (!construct)
    return {};
  const auto loop = [](const char *name) {
    return OpenACC{.name = name, .isOnDevice = true, .isLoop = true, .holdsTight = true};
  };
  using Kind = OpenACCDirectiveKind;
  switch (construct->getDirectiveKind()) {
  case Kind::Parallel:
    return {.name = "acc parallel", .isOnDevice = true};
  case Kind::Kernels:
    return {.name = "acc kernels", .isOnDevice = true};
  case Kind::Serial:
    return {.name = "acc serial", .isOnDevice = true};
  case Kind::ParallelLoop:
    return loop("acc parallel loop");
  case Kind::KernelsLoop:
    return loop("acc kernels loop");
  case Kind::SerialLoop:
    return loop("acc serial loop");
  case Kind::Loop:
    return loop(nullptr);
  case Kind::Atomic:
    return {.isOnDevice = true, .holdsTight = true};
  case Kind::Data:
    return {.name = "acc data"};
  case Kind::EnterData:
    return {.name = "acc enter data"};
  case Kind::ExitData:
    return {.name = "acc exit data"};
  case Kind::Update:
    return {.name = "acc update"};
  default:
    return {};
  }
}

} // namespace pragmeter

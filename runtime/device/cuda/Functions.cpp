#include "runtime/device/cuda/Functions.h"

#include <algorithm>

namespace pragmeter::cupti {
namespace {

using Names = std::initializer_list<std::string_view>;

bool isOneOf(std::string_view name, Names names) { return std::ranges::count(names, name); }

bool startsWithOneOf(std::string_view name, Names starts) {
  return std::ranges::any_of(starts, [&](auto start) { return name.starts_with(start); });
}

/// `verb` is the name without "cu" or "cuda".
HostActivity activityOf(std::string_view verb) {
  if (verb.ends_with("Synchronize"))
    return HostActivity::Synchronisation;
  if (startsWithOneOf(verb, {"Memcpy", "MemPrefetch"}))
    return HostActivity::Copy;
  if (startsWithOneOf(verb, {"Malloc", "Free", "HostAlloc", "MemAlloc", "MemFree", "MemHostAlloc",
                             "MemAddress"}) ||
      isOneOf(verb,
              {"HostRegister", "HostUnregister", "MemHostRegister", "MemHostUnregister",
               "MemCreate", "MemRelease", "MemMap", "MemUnmap", "MemSetAccess", "MemPoolCreate",
               "MemPoolDestroy", "MemPoolTrimTo", "ArrayCreate", "Array3DCreate", "ArrayDestroy",
               "MipmappedArrayCreate", "MipmappedArrayDestroy"}))
    return HostActivity::Allocation;
  if (startsWithOneOf(verb, {"Init", "ModuleLoad", "LibraryLoad", "Link", "GraphInstantiate"}) ||
      isOneOf(verb, {"CtxCreate", "CtxDestroy", "GreenCtxCreate", "DevicePrimaryCtxRetain",
                     "DevicePrimaryCtxRelease", "DevicePrimaryCtxReset", "DeviceReset",
                     "ModuleUnload", "LibraryUnload", "FuncLoad"}))
    return HostActivity::Initialisation;
  return HostActivity::Api;
}

Role driverRoleOf(std::string_view verb) {
  if (isOneOf(verb, {"LaunchKernel", "LaunchCooperativeKernel"}))
    return Role::Launch;
  if (verb == "LaunchKernelEx")
    return Role::LaunchEx;
  if (verb == "GraphLaunch")
    return Role::LaunchGraph;
  if (isOneOf(verb,
              {"GraphInstantiate", "GraphInstantiateWithFlags", "GraphInstantiateWithParams"}))
    return Role::InstantiateGraph;
  if (verb == "GraphExecDestroy")
    return Role::DestroyGraph;
  if (startsWithOneOf(verb, {"Memcpy", "Memset", "LaunchGrid", "LaunchCooperative"}))
    return Role::Submit;
  if (verb.starts_with("StreamBeginCapture"))
    return Role::BeginCapture;
  if (verb.starts_with("StreamEndCapture"))
    return Role::EndCapture;
  if (verb == "CtxDestroy")
    return Role::DestroyContext;
  if (verb == "DevicePrimaryCtxReset")
    return Role::ResetDevice;
  return verb == "DevicePrimaryCtxRelease" ? Role::ReleaseDevice : Role::Plain;
}

} // namespace

Function classify(std::string_view name) {
  // Of the calls that compilers emit, only the launch does anything much.
  if (name.starts_with("__cudaLaunchKernel"))
    name.remove_prefix(2);
  name = name.substr(0, name.find('_'));
  if (!name.starts_with("cu"))
    return {};
  const bool ofRuntime = name.starts_with("cuda");
  const std::string_view verb = name.substr(ofRuntime ? 4 : 2);
  if (isOneOf(verb, {"GetLastError", "PeekAtLastError", "GetErrorString", "GetErrorName",
                     "GetDevice", "GetProcAddress", "CtxGetCurrent", "CtxGetDevice",
                     "StreamIsCapturing", "KernelGetName", "FuncGetName"}))
    return {};
  Function function{ofRuntime ? Role::Plain : driverRoleOf(verb), activityOf(verb)};
  if (verb == "DeviceReset")
    function.role = Role::ResetCurrentDevice;
  if (isOneOf(verb, {"MallocManaged", "MemAllocManaged"}))
    function.role = Role::AllocateManaged;
  return function;
}

} // namespace pragmeter::cupti

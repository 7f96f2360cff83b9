#include "runtime/observe/CodeMap.h"

#include "profile/Samples.h"
#include "runtime/system/Clock.h"
#include "runtime/system/Files.h"
#include "runtime/system/SystemCalls.h"

#include <algorithm>
#include <cinttypes>
#include <climits>
#include <cstdio>
#include <cstring>

namespace pragmeter {
namespace {

/// A program may compile libraries for as long as it runs.
constexpr size_t mostModules = 1000;

std::string withoutDeleted(std::string path) {
  constexpr std::string_view deleted = " (deleted)";
  if (path.ends_with(deleted))
    path.resize(path.size() - deleted.size());
  return path;
}

std::string baseNameOf(const std::string &path) { return path.substr(path.rfind('/') + 1); }

Descriptor openIfSame(const std::string &path, uint64_t inode) {
  // An overlay file system may add high bits.
  const auto isSame = [&](const struct stat &status) {
    return S_ISREG(status.st_mode) && uint32_t(status.st_ino) == uint32_t(inode);
  };
  struct stat status{};
  if (!readStatus(path.c_str(), status) || !isSame(status))
    return Descriptor();
  return Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC));
}

FileVersion versionOf(int file) {
  struct stat status{};
  readStatus(file, status);
  return {status.st_dev, status.st_ino, uint64_t(status.st_mtim.tv_sec),
          uint64_t(status.st_mtim.tv_nsec)};
}

} // namespace

bool Module::isIntact() const { return file < 0 || versionOf(file) == version; }

const Module &unwatchedModule() {
  static const Module *const only = new Module{std::string(unwatchedName), {}, Descriptor()};
  return *only;
}

CodeMap::CodeMap(pid_t process) : process(process) {
  std::string path(PATH_MAX, '\0');
  const std::string link = "/proc/" + std::to_string(process) + "/exe";
  path.resize(std::max<ssize_t>(readlink(link.c_str(), path.data(), path.size()), 0));
  program = baseNameOf(withoutDeleted(path));
  readAll();
}

void CodeMap::readAll() {
  std::string text = readFile("/proc/" + std::to_string(process) + "/maps").value_or("");
  std::ranges::replace(text, '\n', '\0');
  for (const char *line = text.c_str(); line < text.data() + text.size();
       line += strlen(line) + 1) {
    CodeMapping mapping;
    char rights[5] = {};
    int name = 0;
    // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion): the kernel wrote it.
    if (sscanf(line, "%" SCNx64 "-%" SCNx64 " %4s %" SCNx64 " %*s %" SCNu64 " %n", &mapping.start,
               &mapping.end, rights, &mapping.offset, &mapping.inode, &name) == 5 &&
        rights[2] == 'x') {
      mapping.path = line + name;
      settle(std::move(mapping));
    }
  }
}

void CodeMap::settle(CodeMapping mapping) {
  // If a part of one that it overlaps is still there, reading all again will find that.
  for (auto old = settled.upper_bound(mapping.start);
       old != settled.end() && old->second.start < mapping.end;)
    old = settled.erase(old);
  const uint64_t end = mapping.end;
  settled.emplace(end, std::move(mapping));
}

void CodeMap::advance(std::vector<CodeMapping> mappings) {
  for (CodeMapping &mapping : recent)
    settle(std::move(mapping));
  recent = std::move(mappings);
  std::ranges::sort(recent, {}, &CodeMapping::time);
  mayReadAgain = true;
}

const CodeMapping *CodeMap::mappingAt(uint64_t address, uint64_t time) const {
  for (auto mapping = recent.rbegin(); mapping != recent.rend(); ++mapping)
    if (mapping->time <= time && mapping->start <= address && address < mapping->end)
      return &*mapping;
  const auto found = settled.upper_bound(address);
  return found != settled.end() && found->second.start <= address ? &found->second : nullptr;
}

const Module &CodeMap::moduleOf(const CodeMapping &mapping) {
  const std::string path = withoutDeleted(mapping.path);
  if (!mapping.inode && path != "[vdso]")
    return generated;
  const auto known = latest.find({path, mapping.inode});
  if (known != latest.end() &&
      (mapping.time < known->second->openedAt || known->second->isIntact()))
    return *known->second;
  if (modules.size() >= mostModules)
    return unknown;
  Module &module =
      modules.emplace_back(Module{baseNameOf(path), path, openIfSame(path, mapping.inode)});
  if (module.file < 0)
    module.file = openIfSame("/proc/" + std::to_string(process) + "/exe", mapping.inode);
  module.version = versionOf(module.file);
  module.openedAt = monotonicNanoseconds();
  latest[{path, mapping.inode}] = &module;
  return module;
}

CodeAddress CodeMap::find(uint64_t address, uint64_t time) {
  // A thread that is not watched may have mapped it.
  if (!mappingAt(address, time) && std::exchange(mayReadAgain, false))
    readAll();
  const CodeMapping *mapping = mappingAt(address, time);
  if (!mapping)
    return {&unknown};
  const Module &module = moduleOf(*mapping);
  return {&module, module.file < 0 ? 0 : address - mapping->start + mapping->offset};
}

} // namespace pragmeter

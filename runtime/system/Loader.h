// The dynamic loader. The static library has a version in which nothing can be loaded.
#pragma once

#include "runtime/system/ForModules.h"

#include <string>

namespace pragmeter {

bool isStaticallyLinked();
/// Only a program that is linked statically can tell.
bool hasMpiLinkedIn();

/// Null on failure, with the reason in `error`. The library is never unloaded.
PRAGMETER_FOR_MODULES void *loadLibrary(const char *name, std::string &error);
/// The loaded library that holds `address`, or null. It stays loaded until it is released.
void *libraryAt(const void *address);
/// The file that holds `address`, with links resolved; empty if there is none.
PRAGMETER_FOR_MODULES std::string fileAt(const void *address);
/// The path of a file in lib/pragmeter. The first call finds the directory, so make it before the
/// program can change its own, or the installation be replaced.
PRAGMETER_FOR_MODULES std::string companionFile(std::string_view name);
void releaseLibrary(void *library);
/// Searches `library` and what it depends on.
PRAGMETER_FOR_MODULES void *findSymbol(void *library, const char *name);
/// Searches the program and the libraries that are visible to all.
PRAGMETER_FOR_MODULES void *findGlobalSymbol(const char *name);
/// Searches the libraries that come after the runtime.
void *findNextSymbol(const char *name);
/// glibc's __libc_single_threaded, or null before 2.32.
const char *findSingleThreadedFlag();

} // namespace pragmeter

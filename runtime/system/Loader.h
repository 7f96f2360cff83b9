// The dynamic loader. The static library has a version in which nothing can be loaded.
#pragma once

#include <string>

namespace pragmeter {

bool isStaticallyLinked();

/// Null on failure, with the reason in `error`. The library is never unloaded.
void *loadLibrary(const char *name, std::string &error);
/// The loaded library that holds `address`, or null. It stays loaded until it is released.
void *libraryAt(const void *address);
/// The file that holds `address`, with links resolved; empty if there is none.
std::string fileAt(const void *address);
void releaseLibrary(void *library);
/// Searches `library` and what it depends on.
void *findSymbol(void *library, const char *name);
/// Searches the program and the libraries that are visible to all.
void *findGlobalSymbol(const char *name);
/// Searches the libraries that come after the runtime.
void *findNextSymbol(const char *name);

/// Whether a loaded file's name, without its directory, starts with `prefix`.
bool isLoaded(std::string_view prefix);
/// The first symbol that a loaded file other than `except...` imports and `wanted` accepts.
const char *findImport(bool (*wanted)(std::string_view symbol), std::string_view except);
/// Whether a loaded file defines `symbol`, and none of the `others`.
bool isDefinedWithout(const char *symbol, std::initializer_list<const char *> others);
/// Whether some file's calls of `symbol` go straight to the library whose name starts with
/// `prefix`.
bool isBoundTo(const char *symbol, std::string_view prefix);
/// Resolves the calls into Pragmeter's libraries that the loader has left for their first use,
/// which would be counted in a region.
void bindCallsToRuntime();
/// Faults the runtime's code in, so that running it costs a region no page fault.
void touchOwnCode();

} // namespace pragmeter

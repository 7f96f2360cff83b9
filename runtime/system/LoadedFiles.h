// What the program and its libraries import and define, read from their own tables. Unlike
// Loader.h, this is safe on a thread that a library's constructor is waiting for.
#pragma once

#include <string_view>

namespace pragmeter {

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

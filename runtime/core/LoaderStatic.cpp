// Naming dlopen would make every static link warn.
#include "runtime/core/Loader.h"

namespace pragmeter {

bool isStaticallyLinked() { return true; }

void *loadLibrary(const char *, std::string &error) {
  error = "the program is linked statically";
  return nullptr;
}

void *libraryAt(const void *) { return nullptr; }
void releaseLibrary(void *) {}
void *findSymbol(void *, const char *) { return nullptr; }
void *findGlobalSymbol(const char *) { return nullptr; }
void *findNextSymbol(const char *) { return nullptr; }
bool isLoaded(std::string_view) { return false; }
const char *findImport(bool (*)(std::string_view), std::string_view) { return nullptr; }
void touchOwnCode() {}

} // namespace pragmeter

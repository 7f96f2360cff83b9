// Naming dlopen would make every static link warn.
#include "runtime/system/Loader.h"

#include <pthread.h>
#include <tuple>

// std::shared_ptr names a flag that glibc 2.28 lacks. CMakeLists.txt has the archive use these two.
extern "C" {
char __wrap___libc_single_threaded = 0;
[[gnu::weak]] extern char __real___libc_single_threaded;
}
extern "C" [[gnu::weak]] int PMPI_Init(int *, char ***); // NOLINT(*-naming)

namespace pragmeter {
namespace {

template <auto &...functions> struct Linked {
  [[gnu::used]] static inline const std::tuple addresses{&functions...};
};

// libgfortran and libstdc++ name these weakly. Once the runtime has brought in some, they take the
// program for threaded and call all of them, at address 0 if a static link left one out.
template struct Linked<
    pthread_cancel, pthread_cond_broadcast, pthread_cond_destroy, pthread_cond_init,
    pthread_cond_signal, pthread_cond_timedwait, pthread_cond_wait, pthread_create, pthread_detach,
    pthread_equal, pthread_getspecific, pthread_join, pthread_key_create, pthread_key_delete,
    pthread_mutex_destroy, pthread_mutex_init, pthread_mutex_lock, pthread_mutex_timedlock,
    pthread_mutex_trylock, pthread_mutex_unlock, pthread_mutexattr_destroy, pthread_mutexattr_init,
    pthread_mutexattr_settype, pthread_once, pthread_rwlock_destroy, pthread_rwlock_init,
    pthread_rwlock_rdlock, pthread_rwlock_tryrdlock, pthread_rwlock_trywrlock,
    pthread_rwlock_unlock, pthread_rwlock_wrlock, pthread_self, pthread_setspecific>;

} // namespace

bool isStaticallyLinked() { return true; }
bool hasMpiLinkedIn() { return PMPI_Init != nullptr; }

void *loadLibrary(const char *, std::string &error) {
  error = "the program is linked statically";
  return nullptr;
}

void *libraryAt(const void *) { return nullptr; }
std::string fileAt(const void *) { return {}; }
std::string companionFile(std::string_view) { return {}; }
void releaseLibrary(void *) {}
void *findSymbol(void *, const char *) { return nullptr; }
void *findGlobalSymbol(const char *) { return nullptr; }
void *findNextSymbol(const char *) { return nullptr; }
const char *findSingleThreadedFlag() { return &__real___libc_single_threaded; }

} // namespace pragmeter

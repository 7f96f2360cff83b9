/* preload.so, which `pragmeter run --preload` loads beside the runtime. It tells that of new
 * threads, and of the ways to leave a program that run no destructor.
 */
#define _GNU_SOURCE
#include "runtime/preload/Hooks.h"

#include <dlfcn.h>
#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <threads.h>
#include <unistd.h>

#define EXPORTED __attribute__((visibility("default")))

/* The runtime looks for this. */
EXPORTED const char pragmeter_is_preloaded = 1;

#define WRAPPED(each)                                                                              \
  each(pthread_create) each(thrd_create) each(_exit) each(execve) each(execv) each(execvp)         \
      each(execvpe) each(fexecve)
#define DECLARE(name) static void *_Atomic next_##name;
WRAPPED(DECLARE)

/* Other libraries' constructors may come first. */
#define NEXT(name)                                                                                 \
  ((__typeof__(&(name)))(next_##name ? next_##name : (next_##name = dlsym(RTLD_NEXT, #name))))

/* dlsym is not safe where exec and _exit are. */
__attribute__((constructor)) static void findAll(void) {
  const int programsErrno = errno;
#define FIND(name)                                                                                 \
  if (!NEXT(name))                                                                                 \
    dlerror();
  WRAPPED(FIND)
  errno = programsErrno;
}

struct Start {
  void *(*routine)(void *);
  thrd_start_t c11Routine;
  void *argument;
  atomic_bool isTaken, isOnHeap;
};

/* Mostly not from the heap: the first free() on a thread would give it an arena of 64 MB. */
static struct Start *takeStart(void *(*routine)(void *), thrd_start_t c11Routine, void *argument) {
  static struct Start spare[256];
  if (!pragmeter_preload_follows_threads())
    return NULL;
  struct Start *start = NULL;
  for (size_t i = 0; !start && i < sizeof spare / sizeof *spare; ++i)
    if (!atomic_exchange(&spare[i].isTaken, 1))
      start = &spare[i];
  if (!start && (start = malloc(sizeof *start)))
    start->isOnHeap = 1;
  if (start) {
    start->routine = routine;
    start->c11Routine = c11Routine;
    start->argument = argument;
  }
  return start;
}

static void giveBack(struct Start *start) {
  if (start->isOnHeap)
    free(start);
  else
    start->isTaken = 0;
}

#define STARTER(Result, name, member)                                                              \
  static Result name(void *given) {                                                                \
    struct Start *start = given;                                                                   \
    Result (*routine)(void *) = start->member;                                                     \
    void *argument = start->argument;                                                              \
    giveBack(start);                                                                               \
    pragmeter_preload_thread();                                                                    \
    return routine(argument);                                                                      \
  }
STARTER(void *, startThread, routine)
STARTER(int, startC11Thread, c11Routine)

EXPORTED int pthread_create(pthread_t *restrict thread, const pthread_attr_t *restrict attributes,
                            void *(*routine)(void *), void *restrict argument) {
  struct Start *start = takeStart(routine, NULL, argument);
  const int error = NEXT(pthread_create)(thread, attributes, start ? startThread : routine,
                                         start ? start : argument);
  if (error && start)
    giveBack(start);
  return error;
}

EXPORTED int thrd_create(thrd_t *thread, thrd_start_t routine, void *argument) {
  struct Start *start = takeStart(NULL, routine, argument);
  const int result =
      NEXT(thrd_create)(thread, start ? startC11Thread : routine, start ? start : argument);
  if (result != thrd_success && start)
    giveBack(start);
  return result;
}

EXPORTED void _exit(int status) {
  pragmeter_preload_exit();
  NEXT(_exit)(status);
  __builtin_unreachable();
}

EXPORTED void _Exit(int status) { _exit(status); }

#define EXEC(name, parameters, ...)                                                                \
  EXPORTED int name parameters {                                                                   \
    pragmeter_preload_exec();                                                                      \
    const int result = NEXT(name)(__VA_ARGS__);                                                    \
    pragmeter_preload_exec_failed();                                                               \
    return result;                                                                                 \
  }
typedef char *const *Words;
EXEC(execve, (const char *path, Words words, Words variables), path, words, variables)
EXEC(execvpe, (const char *path, Words words, Words variables), path, words, variables)
EXEC(fexecve, (int file, Words words, Words variables), file, words, variables)
EXEC(execv, (const char *path, Words words), path, words)
EXEC(execvp, (const char *path, Words words), path, words)

/* The C library's own would not call ours. */
#define EXEC_LIST(name, call)                                                                      \
  EXPORTED int name(const char *path, const char *first, ...) {                                    \
    va_list rest;                                                                                  \
    size_t count = 1;                                                                              \
    va_start(rest, first);                                                                         \
    while (va_arg(rest, char *))                                                                   \
      ++count;                                                                                     \
    va_end(rest);                                                                                  \
    char *words[count + 1];                                                                        \
    words[0] = (char *)first;                                                                      \
    va_start(rest, first);                                                                         \
    for (size_t i = 1; i <= count; ++i)                                                            \
      words[i] = va_arg(rest, char *);                                                             \
    const int result = call;                                                                       \
    va_end(rest);                                                                                  \
    return result;                                                                                 \
  }
EXEC_LIST(execl, execv(path, words))
EXEC_LIST(execlp, execvp(path, words))
EXEC_LIST(execle, execve(path, words, va_arg(rest, Words)))

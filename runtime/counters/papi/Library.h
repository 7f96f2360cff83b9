// libpapi, loaded only when events are asked for.
#pragma once

#include <FoundPapi.h>

#define PRAGMETER_PAPI_FUNCTIONS(X)                                                                \
  X(PAPI_library_init)                                                                             \
  X(PAPI_thread_init)                                                                              \
  X(PAPI_register_thread)                                                                          \
  X(PAPI_unregister_thread)                                                                        \
  X(PAPI_get_component_index)                                                                      \
  X(PAPI_get_component_info)                                                                       \
  X(PAPI_event_name_to_code)                                                                       \
  X(PAPI_get_event_component)                                                                      \
  X(PAPI_get_event_info)                                                                           \
  X(PAPI_query_event)                                                                              \
  X(PAPI_create_eventset)                                                                          \
  X(PAPI_add_event)                                                                                \
  X(PAPI_start)                                                                                    \
  X(PAPI_read)                                                                                     \
  X(PAPI_stop)                                                                                     \
  X(PAPI_cleanup_eventset)                                                                         \
  X(PAPI_destroy_eventset)                                                                         \
  X(PAPI_strerror)

namespace pragmeter::papi {

struct Library {
#define PRAGMETER_DECLARE(name) decltype(&::name) name = nullptr; // NOLINT(bugprone-macro-*)
  PRAGMETER_PAPI_FUNCTIONS(PRAGMETER_DECLARE)
#undef PRAGMETER_DECLARE
};

/// Valid after a successful load().
extern Library library;

/// PAPI crashes when a thread that it has not been told of looks up an event.
class ThreadRegistration {
public:
  ThreadRegistration();
  ~ThreadRegistration();
  ThreadRegistration(const ThreadRegistration &) = delete;
  ThreadRegistration &operator=(const ThreadRegistration &) = delete;
};

} // namespace pragmeter::papi

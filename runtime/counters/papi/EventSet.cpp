#include "runtime/counters/Papi.h"
#include "runtime/counters/papi/Library.h"

namespace pragmeter::papi {
namespace {

class EventSet final : public Source {
public:
  EventSet() {
    reader = library.PAPI_read;
    handle = PAPI_NULL;
    library.PAPI_create_eventset(&handle);
  }

  ~EventSet() override {
    if (running)
      library.PAPI_stop(handle, nullptr);
    library.PAPI_cleanup_eventset(handle);
    library.PAPI_destroy_eventset(&handle);
  }

  int add(const std::string &event) override {
    int code = 0;
    const int error = library.PAPI_event_name_to_code(event.c_str(), &code);
    return error ? error : library.PAPI_add_event(handle, code);
  }

  int start() override {
    const int error = library.PAPI_start(handle);
    running = error == PAPI_OK;
    return error;
  }

private:
  ThreadRegistration registration;
  bool running = false;
};

} // namespace

std::unique_ptr<Source> openSource() {
  if (!load().empty())
    return nullptr;
  return std::make_unique<EventSet>();
}

} // namespace pragmeter::papi

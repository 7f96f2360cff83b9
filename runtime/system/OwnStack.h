// A fiber or a signal handler may have only a few hundred bytes of stack to spare.
#pragma once

namespace pragmeter {

void callOnOwnStack(void (*function)(void *), void *argument);

/// Signals must be blocked, or one might start over at the top of an alternate stack that is in
/// use. No exception may leave `work`.
template <typename Work> void onOwnStack(Work work) {
  callOnOwnStack([](void *given) { (*static_cast<Work *>(given))(); }, static_cast<void *>(&work));
}

} // namespace pragmeter

// Target constructs, through the OpenMP tools interface.
#pragma once

#include <omp-tools.h>

namespace pragmeter {

/// In a target task's data. The bits above it then belong to this file.
constexpr uint64_t offloadTaskBit = 32;

void setOffloadCallbacks(ompt_set_callback_t setCallback);
/// With nowait, the work runs as a task: later, and on another thread.
void createOffloadTask(ompt_data_t &task);
/// The calling thread starts or resumes a task.
void switchOffloadTask(const ompt_data_t &task);
// Around a barrier or taskwait, and around the tasks that the thread runs inside it.
void beginOffloadWait();
void endOffloadWait(bool tasksAreDone);

} // namespace pragmeter

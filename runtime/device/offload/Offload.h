// Target constructs, through the OpenMP tools interface.
#pragma once

#include <omp-tools.h>

namespace pragmeter {

/// Of a task's data, the bits from here up belong to this file.
constexpr unsigned firstOffloadBit = 8;

void setOffloadCallbacks(ompt_set_callback_t setCallback);
/// The calling thread starts or resumes a task.
void switchOffloadTask(const ompt_data_t &task);
// Around a barrier or taskwait, and around the tasks that the thread runs inside it.
void beginOffloadWait();
void endOffloadWait(bool tasksAreDone);

} // namespace pragmeter

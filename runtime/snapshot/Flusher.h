// The thread that keeps the saved profile fresh, in case the process is killed.
#pragma once

namespace pragmeter {

/// Does nothing if the thread runs already. It saves nothing before beginFlushing().
void startFlusher();
void beginFlushing();
/// In a forked child, which has no such thread.
void forgetFlusher();
/// Whether the program itself has more than one thread. True if that is unknown.
bool programHasThreads();

} // namespace pragmeter

// Loads mpi.so into a process that holds an MPI of a known ABI, and into no other.
#pragma once

namespace pragmeter::mpi {

/// Inside the runtime, at start-up and whenever more libraries may have come.
void loadLayer();
/// Before a snapshot: an MPI that came unnoticed gets a note.
void noteLateLibrary();
/// In a forked child, where another thread may have left the loader's list locked.
void stopLooking();

} // namespace pragmeter::mpi

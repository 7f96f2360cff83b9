// From what the MPI layer has counted to a profile's messages.
#pragma once

#include "runtime/snapshot/Subject.h"

namespace pragmeter::mpi {

/// Also notes what went unseen. `profile` has its rows and sites.
void addMessages(Profile &profile, Subject &subject, bool withTimeline);

} // namespace pragmeter::mpi

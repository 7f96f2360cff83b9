module solver
contains
  subroutine solve()
#include "sweep.h"
  end subroutine
end module

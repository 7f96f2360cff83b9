! Regions that are named at run time. Compile this file with the program, and `use pragmeter`.
! In a build without Pragmeter the calls do nothing and need no library.
module pragmeter
  implicit none
  private
  public :: pragmeter_begin, pragmeter_end

#ifdef __PRAGMETER__
  interface pragmeter_begin
    subroutine pragmeter_f_begin(name)
      character(len=*), intent(in) :: name
    end subroutine pragmeter_f_begin
  end interface

  interface
    subroutine pragmeter_end()
    end subroutine pragmeter_end
  end interface
#else
contains
  subroutine pragmeter_begin(name)
    character(len=*), intent(in) :: name
    if (len(name) < 0) return ! So that no compiler warns of an unused argument.
  end subroutine pragmeter_begin

  subroutine pragmeter_end()
  end subroutine pragmeter_end
#endif
end module pragmeter

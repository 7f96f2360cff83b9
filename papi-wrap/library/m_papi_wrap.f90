! The Fortran interface of papi-wrap. It holds only interfaces, so no Fortran object is linked.
! Handles may have 4 or 8 bytes, for builds with -fdefault-integer-8.
module m_papi_wrap
  ! Public, because programs written for papi-wrap get these names from here.
  use, intrinsic :: iso_c_binding
  implicit none

  interface pw_new_collector
    subroutine pw_new_collector_i4(label, handle) bind(c, name='pw_new_collector_i4')
      import
      character(len=*, kind=c_char), intent(in) :: label
      integer(c_int32_t), intent(out) :: handle
    end subroutine
    subroutine pw_new_collector_i8(label, handle) bind(c, name='pw_new_collector_i8')
      import
      character(len=*, kind=c_char), intent(in) :: label
      integer(c_int64_t), intent(out) :: handle
    end subroutine
  end interface

  interface pw_start_collector
    subroutine pw_start_collector_i4(handle) bind(c, name='pw_start_collector')
      import
      integer(c_int32_t), value :: handle
    end subroutine
    subroutine pw_start_collector_i8(handle) bind(c, name='pw_start_collector_i8')
      import
      integer(c_int64_t), value :: handle
    end subroutine
  end interface

  interface pw_stop_collector
    subroutine pw_stop_collector_i4(handle) bind(c, name='pw_stop_collector')
      import
      integer(c_int32_t), value :: handle
    end subroutine
    subroutine pw_stop_collector_i8(handle) bind(c, name='pw_stop_collector_i8')
      import
      integer(c_int64_t), value :: handle
    end subroutine
  end interface

  interface pw_get_time
    subroutine pw_get_time_i4(handle, t) bind(c, name='pw_get_time_fortran')
      import
      integer(c_int32_t), value :: handle
      real(c_double), intent(out) :: t
    end subroutine
    subroutine pw_get_time_i8(handle, t) bind(c, name='pw_get_time_i8')
      import
      integer(c_int64_t), value :: handle
      real(c_double), intent(out) :: t
    end subroutine
  end interface

  interface
    subroutine pw_print() bind(c, name='pw_print')
    end subroutine
    subroutine pw_print_table() bind(c, name='pw_print_table')
    end subroutine
    subroutine pw_new_collector_fortran(label, labellength, handle) bind(c)
      import
      character(kind=c_char), intent(in) :: label(*)
      integer(c_int), value :: labellength
      integer(c_int), intent(out) :: handle
    end subroutine
  end interface
end module m_papi_wrap

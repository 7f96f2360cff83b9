program collect
  use m_papi_wrap
  implicit none
  integer :: first, second, i
  real(c_double) :: seconds
  real, volatile :: total = 0
  character(len=20) :: label = 'second, cut short'

  call pw_new_collector('first', first)
  call pw_new_collector(label(1:6), second)
  call pw_start_collector(second)
  do i = 1, 1000
    total = total + i
  end do
  call pw_stop_collector(second)
  call pw_get_time(second, seconds)
  print '(a, 2i2, l2)', 'handles', first, second, seconds > 0
  call pw_print()
  call pw_print_table()
end program collect

! CHECK-DAG: handles 0 1 T
! CHECK-DAG: Collector first :: wall time 0 seconds
! CHECK-DAG: Collector second :: wall time
! CHECK-DAG: {{^}}second {{.*}} 100.00

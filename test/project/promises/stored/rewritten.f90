      subroutine whole()
      interface
      subroutine pragmeter_f_start(site, text)
      integer(kind=8) site(4)
      character(len=*) text
      end subroutine pragmeter_f_start
      subroutine pragmeter_f_stop(site)
      integer(kind=8) site(4)
      end subroutine pragmeter_f_stop
      end interface
      integer(kind=8) :: pragmeter_site1(4) = (/ 0_8, 0_8, 0_8, 0_8 /)
      if (pragmeter_site1(1) == 0_8) call pragmeter_f_start(pragmeter_site1, '0,0,4,400488594952464965,whole,directives.F90,whole,$&
     &')
      print *, 1
      if (pragmeter_site1(1) == 0_8) call pragmeter_f_stop(pragmeter_site1)
      end subroutine
      subroutine ignored()
      integer :: i
      do i = 1, 100
      if(i == 2) print *, i
      end do
      end subroutine
      subroutine automatic()
      integer :: i
      interface
      subroutine pragmeter_f_start(site, text)
      integer(kind=8) site(4)
      character(len=*) text
      end subroutine pragmeter_f_start
      subroutine pragmeter_f_stop(site)
      integer(kind=8) site(4)
      end subroutine pragmeter_f_stop
      end interface
      integer(kind=8) :: pragmeter_site2(4) = (/ 0_8, 0_8, 0_8, 0_8 /)
      if (pragmeter_site2(1) == 0_8) call pragmeter_f_start(pragmeter_site2, '0,256,16,5393194533693080392,automatic,directives.F90&
     &,automatic,$')
      do i = 1, 100
      if(i == 3) print *, i
      end do
      if (pragmeter_site2(1) == 0_8) call pragmeter_f_stop(pragmeter_site2)
      end subroutine
      program main
      integer :: step, i, declared
      integer, volatile :: sink = 0
      interface
      subroutine pragmeter_f_start(site, text)
      integer(kind=8) site(4)
      character(len=*) text
      end subroutine pragmeter_f_start
      subroutine pragmeter_f_stop(site)
      integer(kind=8) site(4)
      end subroutine pragmeter_f_stop
      subroutine pragmeter_f_stop_loop(site, count)
      integer(kind=8) site(4)
      integer(kind=8) count
      end subroutine pragmeter_f_stop_loop
      subroutine pragmeter_f_begin_work(site, text, saved)
      integer(kind=8) site(4)
      character(len=*) text
      integer(kind=8) saved
      end subroutine pragmeter_f_begin_work
      subroutine pragmeter_f_start_work(site, text, saved, work)
      integer(kind=8) site(4)
      character(len=*) text
      integer(kind=8) saved
      real(kind=8) work(2)
      end subroutine pragmeter_f_start_work
      subroutine pragmeter_f_add_work(site, saved, work)
      integer(kind=8) site(4)
      integer(kind=8) saved
      real(kind=8) work(2)
      end subroutine pragmeter_f_add_work
      end interface
      integer(kind=8) :: pragmeter_site3(4) = (/ 0_8, 0_8, 0_8, 0_8 /)
      integer(kind=8) :: pragmeter_site4(4) = (/ 0_8, 0_8 + (2  ), 0_8, 0_8 /)
      integer(kind=8) :: pragmeter_count4
      integer(kind=8) :: pragmeter_temp4(2)
      real(kind=8) :: pragmeter_work4(2)
      integer(kind=8) :: pragmeter_site5(4) = (/ 0_8, 0_8, 0_8, 0_8 /)
      integer(kind=8) :: pragmeter_site6(4) = (/ 0_8, 0_8, 0_8, 0_8 /)
      integer(kind=8) :: pragmeter_temp6(2)
      real(kind=8) :: pragmeter_work6(2)
      integer(kind=8) :: pragmeter_site7(4) = (/ 0_8, 0_8, 0_8, 0_8 /)
      integer(kind=8) :: pragmeter_site8(4) = (/ 0_8, 0_8, 0_8, 0_8 /)
      if (pragmeter_site3(1) == 0_8) call pragmeter_f_start(pragmeter_site3, '0,256,23,4663244710261328530,main,directives.F90,main&
     &,$')
      call whole()
      call ignored()
      call automatic()
      do step = 0, 4
      pragmeter_count4 = 0_8
      if (pragmeter_site4(1) == 0_8) then
      pragmeter_temp4(1) = 0_8
      call pragmeter_f_begin_work(pragmeter_site4, '1,7,32,3043002327564606473,sweep,directives.F90,main,$', pragmeter_temp4(1))
      if (pragmeter_temp4(1) /= 0_8) then
      pragmeter_work4(1) = real(10.0 * step, 8)
      pragmeter_work4(2) = real(8, 8)
      end if
      call pragmeter_f_start_work(pragmeter_site4, '1,7,32,3043002327564606473,sweep,directives.F90,main,$', pragmeter_temp4(1), pr&
     &agmeter_work4)
      end if
      do i = 1, 7
      pragmeter_count4 = pragmeter_count4 + 1_8
      sink = sink + 1
      end do
      if (pragmeter_site4(1) == 0_8) call pragmeter_f_stop_loop(pragmeter_site4, (pragmeter_count4))
      end do
      if (pragmeter_site5(1) == 0_8) call pragmeter_f_start(pragmeter_site5, '2,0,37,18354965135401359674,setup,directives.F90,main&
     &,$')
      declared = 4
      if (pragmeter_site6(1) == 0_8) then
      pragmeter_temp6(1) = 0_8
      call pragmeter_f_begin_work(pragmeter_site6, '3,3,38,15993954901319558063,main:%20block%20at%20directives.F90:38,directives.F&
     &90,main,$', pragmeter_temp6(1))
      if (pragmeter_temp6(1) /= 0_8) then
      pragmeter_work6(1) = real(declared, 8)
      pragmeter_work6(2) = real(2 * declared, 8)
      end if
      call pragmeter_f_add_work(pragmeter_site6, pragmeter_temp6(1), pragmeter_work6)
      end if
      if (pragmeter_site5(1) == 0_8) call pragmeter_f_stop(pragmeter_site5)
      if (pragmeter_site7(1) == 0_8) call pragmeter_f_start(pragmeter_site7, '2,0,41,13839911211844647885,again,directives.F90,main&
     &,$')
      sink = declared
      if (pragmeter_site7(1) == 0_8) call pragmeter_f_stop(pragmeter_site7)
      if (pragmeter_site8(1) == 0_8) call pragmeter_f_start(pragmeter_site8, '2,0,44,15140337148285847707,waits,directives.F90,main&
     &,$')
      sink = sink + 1
      if (pragmeter_site8(1) == 0_8) call pragmeter_f_stop(pragmeter_site8)
      call fixed()
      if (pragmeter_site3(1) == 0_8) call pragmeter_f_stop(pragmeter_site3)
      end program

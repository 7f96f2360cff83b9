! The empty region that region.c times when it is built with -DFORTRAN.
subroutine single(regions) bind(c, name="single")
  use iso_c_binding, only: c_long
  integer(c_long), value :: regions
  integer(c_long) :: i
  do i = 1, regions
    !$meter region("empty")
    continue
  end do
end subroutine

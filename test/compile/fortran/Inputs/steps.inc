!$meter region("included")
do i = 1, 4
  if (i == 3) return
end do

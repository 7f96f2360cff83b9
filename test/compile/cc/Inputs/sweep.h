!$meter region("sweep")
do i = 1, SWEEPS
end do

// Far more records than are kept in full: none is lost, and the account still sums.
// RUN: %clang -O1 %offload %s -o %t
// RUN: %check 'row("all").device.launches == 150000 and report.dropped_records == 0' \
// RUN:   'row("all").device.bytes_from_device == 600000' \
// RUN:   'row("all").device.account_error_seconds < row("all").seconds / 1000' \
// RUN:   'abs(row("all").device.account.kernels / row("all").device.kernel_seconds - 1) < 1e-4' -- %t
int main(void) {
#pragma meter region("all")
  for (int x = 0; x < 150000;)
#pragma omp target map(tofrom : x)
    ++x;
}

// A locale with a decimal comma changes neither the profile nor the table.
// RUN: rm -rf %t && mkdir %t && cd %t && %cc %s -o program
// RUN: printf 'LC_NUMERIC\ndecimal_point ","\nthousands_sep "."\ngrouping 3\nEND LC_NUMERIC\n' > def
// RUN: (echo '<code_set_name> ASCII'; echo CHARMAP; for c in $(seq 0 127); do \
// RUN:   printf '<U%%04X> \\x%%02x\n' $c $c; done; echo END CHARMAP) > charmap
// RUN: localedef -c -f ./charmap -i ./def ./comma > localedef.log 2>&1 || true
// RUN: env LOCPATH=%t PRAGMETER_FLUSH=0.5 %rows --show=work.flops ./program | FileCheck %s
// RUN: env LOCPATH=%t ./program 2>&1 | FileCheck %s --check-prefix=TABLE
// CHECK: 0,5
// CHECK-NEXT: half work.flops=1234.5
// TABLE: {{^}}half {{.*}} {{[0-9]+\.[0-9]}}%
#include <locale.h>
#include <stdio.h>

int main(void) {
  setlocale(LC_NUMERIC, "comma");
#pragma meter region("half") flops(1234.5)
  printf("%.1f\n", 0.5);
}

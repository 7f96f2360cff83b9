// The teams of a `teams` construct on the host nest under the region around it.
// RUN: %clang -fopenmp %s -o %t && env KMP_TEAMS_THREAD_LIMIT=4 KMP_WARNINGS=0 %rows %t \
// RUN:   | FileCheck %s --implicit-check-not=stop
// CHECK: {{^}}league calls=3
// CHECK-NEXT: {{^}}league/leaf calls=24
// CHECK-NOT: calls=
#pragma meter region
static void leaf(void) {}

#pragma meter region
static void league(void) {
#pragma omp teams distribute parallel for num_teams(2) thread_limit(2)
  for (int i = 0; i < 8; i++)
    leaf();
}

int main(void) {
  for (int i = 0; i < 3; i++)
    league();
}

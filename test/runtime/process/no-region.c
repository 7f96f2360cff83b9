// A program that enters no region prints and writes nothing.
// RUN: rm -rf %t.d && %cc %s -o %t && env PRAGMETER_OUTPUT=%t.d %t 2>&1 | count 0
// RUN: test ! -e %t.d
int main(int argc, char **argv) {
  if (argc > 1)
#pragma meter region
    return argv[1][0];
}

volatile double sum;

#pragma meter region
void step(void) { sum = sum + 1; }

int main(void) {
#pragma meter region("first")
  step();
#pragma meter region("second")
  step();
}

void solve(void);

int main(void) {
#pragma meter region("not instrumented")
  solve();
}

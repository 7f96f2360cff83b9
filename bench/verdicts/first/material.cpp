// A linear material law behind a std::function: a call and its bookkeeping for two operations.
// limit: instructions
// data: L2
// flags: -O2
// advice: inlin|template|vectori[sz]|-flto
#include "../driver.h"

#include <functional>
#include <vector>

namespace {
struct Elastic {
  double modulus, prestress;
  double operator()(double strain) const { return prestress + modulus * strain; }
};

#ifdef TWIN
Elastic law;
#else
std::function<double(double)> law;
#endif
std::vector<double> strain, stress;
} // namespace

void prepare(long bytes) {
  law = Elastic{200 + uniform(), uniform()};
  strain.resize(bytes / 16);
  stress.resize(strain.size());
  for (double &each : strain)
    each = uniform();
}

double advance() {
#pragma meter region("stresses")
  for (std::size_t point = 0; point < strain.size(); point++)
    stress[point] = law(strain[point]);
  return stress[0];
}

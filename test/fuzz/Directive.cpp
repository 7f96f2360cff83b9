// The grammar of directives, which all languages share, through Fortran's tokeniser.
#include "rewrite/fortran/parse/Meter.h"

extern "C" int LLVMFuzzerTestOneInput(const char *data, size_t size) {
  pragmeter::fortran::parseMeter({data, size});
  return 0;
}

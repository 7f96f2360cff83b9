#pragma once

#include <cstdio>
#include <cstdlib>

/// Ends the test unless `call` gives 0, which is success in all of CUDA's libraries.
#define CHECK(call)                                                                                \
  do {                                                                                             \
    if (const int status = (call)) {                                                               \
      std::fprintf(stderr, "%s:%d: %s gave %d\n", __FILE__, __LINE__, #call, status);              \
      std::exit(1);                                                                                \
    }                                                                                              \
  } while (0)

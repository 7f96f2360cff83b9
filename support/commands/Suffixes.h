// What a file's name says of its language.
#pragma once

#include "support/commands/Strings.h"

namespace pragmeter {

enum class Suffix {
  C,
  Cxx,
  Cuda,
  CHeader,
  CxxHeader,
  CudaHeader,
  FixedFortran,
  FreeFortran,
  CudaFortran,
  Other
};

/// As compilers see it: letter case matters, but not in Fortran.
inline Suffix classifySuffix(std::string_view file) {
  constexpr std::string_view lists[] = {" c ",
                                        " cc cp cpp cxx c++ C CPP ",
                                        " cu ",
                                        " h ",
                                        " hh hp hpp hxx h++ H HPP tcc ",
                                        " cuh ",
                                        " f for ftn fpp f77 ",
                                        " f90 f95 f03 f08 f18 ",
                                        " cuf "};
  const size_t dot = file.rfind('.');
  const std::string word = ' ' + std::string(dot == file.npos ? "" : file.substr(dot + 1)) + ' ';
  for (size_t i = 0; i < std::size(lists); ++i)
    if (lists[i].find(Suffix(i) >= Suffix::FixedFortran ? support::lower(word) : word) != file.npos)
      return Suffix(i);
  return Suffix::Other;
}

} // namespace pragmeter

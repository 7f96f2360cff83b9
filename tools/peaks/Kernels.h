// The loops that reach a processor's limits, at the widest vectors that it turns out to have.
#pragma once

#include <cstddef>
#include <span>

namespace pragmeter::peaks {

/// Each returns the FLOPs or bytes of all its repeats.
using Arithmetic = double(size_t repeats);
/// The data is page-aligned, and a multiple of `granule` bytes long.
using Stream = double(std::span<double> data, size_t repeats);
constexpr size_t granule = 3072;

struct Kernels {
  unsigned vectorBits;
  Arithmetic *fp32, *fp64;
  Stream *streams[4];
};

const Kernels &bestKernels();

} // namespace pragmeter::peaks

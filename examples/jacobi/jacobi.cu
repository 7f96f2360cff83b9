// The problem of jacobi.c on one GPU. The launches need no directive: the regions only group them.
//
//   pragmeter-cc nvcc -O2 -arch=native jacobi.cu -o jacobi && ./jacobi [POINTS-PER-SIDE]
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <utility>
#include <vector>

constexpr double damping = 0.2; // alpha h^2
constexpr double tolerance = 1e-9;
constexpr int mostSweeps = 10000;
constexpr int sweepsPerCheck = 10;
constexpr int tile = 16; // A block has tile x tile threads.

// Rows and columns 0 and n + 1 are the boundary.
struct Grid {
  int n;
  double *u, *next, *source;
  double *change;

  __host__ __device__ size_t at(int row, int column) const {
    return size_t(row) * (n + 2) + column;
  }
  __host__ __device__ double parabola(int index) const {
    const double x = index / (n + 1.0);
    return x * (1 - x);
  }
  size_t points() const { return at(n + 2, 0); }
  size_t bytes() const { return points() * sizeof(double); }
  dim3 blocks() const { return dim3((n + tile - 1) / tile, (n + tile - 1) / tile); }
};

static void check(cudaError_t status) {
  if (status == cudaSuccess)
    return;
  std::fprintf(stderr, "jacobi: %s\n", cudaGetErrorString(status));
  std::exit(1);
}

__device__ int ownRow() { return 1 + blockIdx.y * tile + threadIdx.y; }
__device__ int ownColumn() { return 1 + blockIdx.x * tile + threadIdx.x; }

__global__ void fillSource(Grid grid) {
  const int i = ownRow(), j = ownColumn();
  const double h = 1 / (grid.n + 1.0), x = grid.parabola(i), y = grid.parabola(j);
  if (i <= grid.n && j <= grid.n)
    grid.source[grid.at(i, j)] = 2 * h * h * (x + y) + damping * x * y;
}

__global__ void sweep(Grid grid) {
  const int i = ownRow(), j = ownColumn(), n = grid.n;
  const double *u = grid.u;
  const size_t k = grid.at(i, j);
  if (i <= n && j <= n)
    grid.next[k] =
        (u[k - 1] + u[k + 1] + u[k - n - 2] + u[k + n + 2] + grid.source[k]) / (4 + damping);
}

__global__ void sumChanges(Grid grid) {
  const int i = ownRow(), j = ownColumn();
  const size_t k = grid.at(i, j);
  const double change = i <= grid.n && j <= grid.n ? grid.next[k] - grid.u[k] : 0;
  double sum = change * change;
  for (int distance = warpSize / 2; distance > 0; distance /= 2)
    sum += __shfl_down_sync(~0U, sum, distance);
  if ((threadIdx.y * tile + threadIdx.x) % warpSize == 0)
    atomicAdd(grid.change, sum);
}

#pragma meter region
static Grid setup(int n) {
  Grid grid{};
  grid.n = n;
  for (double **field : {&grid.u, &grid.next, &grid.source}) {
    check(cudaMalloc(field, grid.bytes()));
    check(cudaMemset(*field, 0, grid.bytes()));
  }
  check(cudaMalloc(&grid.change, sizeof(double)));
  fillSource<<<grid.blocks(), dim3(tile, tile)>>>(grid);
  return grid;
}

// The root mean square, after the last sweep.
#pragma meter region
static double residual(const Grid &grid) {
  double change = 0;
  check(cudaMemset(grid.change, 0, sizeof change));
  sumChanges<<<grid.blocks(), dim3(tile, tile)>>>(grid);
  check(cudaGetLastError());
  check(cudaMemcpy(&change, grid.change, sizeof change, cudaMemcpyDeviceToHost));
  return (4 + damping) * std::sqrt(change) / grid.n;
}

// Returns the number of sweeps.
#pragma meter region
static int solve(Grid &grid) {
  int sweeps = 0;
  do {
    for (int i = 0; i < sweepsPerCheck; ++i, ++sweeps) {
      sweep<<<grid.blocks(), dim3(tile, tile)>>>(grid);
      std::swap(grid.u, grid.next);
    }
  } while (residual(grid) > tolerance && sweeps < mostSweeps);
  return sweeps;
}

#pragma meter region
static double largestError(const Grid &grid) {
  std::vector<double> u(grid.points());
  check(cudaMemcpy(u.data(), grid.u, grid.bytes(), cudaMemcpyDeviceToHost));
  double error = 0;
  for (int i = 1; i <= grid.n; i++)
    for (int j = 1; j <= grid.n; j++)
      error = std::fmax(error, std::fabs(u[grid.at(i, j)] - grid.parabola(i) * grid.parabola(j)));
  return error;
}

int main(int argc, char **argv) {
  const long n = argc > 1 ? std::strtol(argv[1], nullptr, 10) : 4000;
  if (n < 1 || n > 100000) {
    std::fprintf(stderr, "jacobi: give between 1 and 100000 points per side\n");
    return 2;
  }
  Grid grid = setup(int(n));
  const int sweeps = solve(grid);
  const double error = largestError(grid);
  const bool isSolved = error < 1e-6;
  std::printf("%s after %d sweeps; largest error %.2e\n", isSolved ? "solved" : "not solved",
              sweeps, error);
  for (double *memory : {grid.u, grid.next, grid.source, grid.change})
    check(cudaFree(memory));
  return !isSolved;
}

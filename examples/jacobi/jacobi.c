// Solves the Helmholtz equation -(u_xx + u_yy) + alpha u = f on the unit square by Jacobi
// iteration, with MPI and OpenMP. The exact solution, u = x(1 - x) y(1 - y), is quadratic in x and
// in y, so the grid adds no error of its own.
//
//   mpirun -n 2 ./jacobi [POINTS-PER-SIDE]
#include <math.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

static const double damping = 0.2; // alpha h^2
static const double tolerance = 1e-9;
static const int mostSweeps = 10000;

// One rank's band of rows. Rows 0 and rows + 1, and columns 0 and n + 1, are halo or boundary.
struct Band {
  int n, firstRow, rows;
  int above, below;
  double h;
  double *u, *next, *source;
};

static size_t at(const struct Band *band, int row, int column) {
  return (size_t)row * (size_t)(band->n + 2) + (size_t)column;
}

static double parabola(double x) { return x * (1 - x); }

static double *newField(const struct Band *band) {
  double *field = calloc(at(band, band->rows + 2, 0), sizeof *field);
  if (!field) {
    fprintf(stderr, "jacobi: no memory for %d points per side\n", band->n);
    MPI_Abort(MPI_COMM_WORLD, 1);
  }
  return field;
}

#pragma meter region
static struct Band setup(int n, int rank, int ranks) {
  struct Band band = {.n = n, .h = 1.0 / (n + 1)};
  band.firstRow = (int)((long)n * rank / ranks);
  band.rows = (int)((long)n * (rank + 1) / ranks) - band.firstRow;
  band.above = rank > 0 ? rank - 1 : MPI_PROC_NULL;
  band.below = rank + 1 < ranks ? rank + 1 : MPI_PROC_NULL;
  band.u = newField(&band);
  band.next = newField(&band);
  band.source = newField(&band);
  for (int i = 1; i <= band.rows; i++)
    for (int j = 1; j <= n; j++) {
      const double x = parabola((band.firstRow + i) * band.h), y = parabola(j * band.h);
      band.source[at(&band, i, j)] = 2 * band.h * band.h * (x + y) + damping * x * y;
    }
  return band;
}

#pragma meter region
static void exchange(struct Band *band) {
  double *u = band->u;
  MPI_Sendrecv(u + at(band, 1, 1), band->n, MPI_DOUBLE, band->above, 0,
               u + at(band, band->rows + 1, 1), band->n, MPI_DOUBLE, band->below, 0, MPI_COMM_WORLD,
               MPI_STATUS_IGNORE);
  MPI_Sendrecv(u + at(band, band->rows, 1), band->n, MPI_DOUBLE, band->below, 1, u + at(band, 0, 1),
               band->n, MPI_DOUBLE, band->above, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

// Returns the sum of the squared changes.
static double sweep(struct Band *band) {
  const double *u = band->u, *source = band->source;
  double *next = band->next;
  const int n = band->n, rows = band->rows;
  const double weight = 1 / (4 + damping);
  double change = 0;
#pragma meter region("sweep") skip(1) flops(8.0 * rows * n) bytes(24.0 * rows * n)
#pragma omp parallel for reduction(+ : change)
  for (int i = 1; i <= rows; i++)
    for (size_t k = at(band, i, 1); k <= at(band, i, n); k++) {
      next[k] = weight * (u[k - 1] + u[k + 1] + u[k - n - 2] + u[k + n + 2] + source[k]);
      change += (next[k] - u[k]) * (next[k] - u[k]);
    }
  band->next = band->u;
  band->u = next;
  return change;
}

// Returns the root mean square of the last residual.
static double solve(struct Band *band, int *sweeps) {
  double residual = INFINITY;
#pragma meter region("solve")
  for (*sweeps = 0; residual > tolerance && *sweeps < mostSweeps; ++*sweeps) {
    exchange(band);
    double change = sweep(band);
#pragma meter region("reduce")
    MPI_Allreduce(MPI_IN_PLACE, &change, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
    residual = (4 + damping) * sqrt(change) / band->n;
  }
  return residual;
}

static double largestError(const struct Band *band) {
  double error = 0;
  for (int i = 1; i <= band->rows; i++)
    for (int j = 1; j <= band->n; j++) {
      const double exact = parabola((band->firstRow + i) * band->h) * parabola(j * band->h);
      error = fmax(error, fabs(band->u[at(band, i, j)] - exact));
    }
  MPI_Allreduce(MPI_IN_PLACE, &error, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
  return error;
}

int main(int argc, char **argv) {
  int provided, rank, ranks;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  const long n = argc > 1 ? strtol(argv[1], NULL, 10) : 1500;
  if (n < ranks || n > 100000) {
    if (rank == 0)
      fprintf(stderr, "jacobi: give between %d and 100000 points per side\n", ranks);
    MPI_Finalize();
    return 2;
  }

  struct Band band = setup((int)n, rank, ranks);
  int sweeps;
  const int converged = solve(&band, &sweeps) <= tolerance;
  const double error = largestError(&band);
  if (rank == 0)
    printf("%s after %d sweeps; largest error %.2e\n", converged ? "converged" : "gave up", sweeps,
           error);

  free(band.u);
  free(band.next);
  free(band.source);
  MPI_Finalize();
  return !converged;
}

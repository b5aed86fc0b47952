// sparse_cholesky.h gives the method and its equation.
#include "core/sparse_cholesky.h"

#include <math.h>

#define EACH_DOF(i) _Pragma("GCC unroll 6") for (int i = 0; (i) < BODY_DOF; (i)++)

enum { WORDS = MATRIX_MAX_BODIES / 64 };

static void set_add(BodySet *set, int body) { set->words[body / 64] |= UINT64_C(1) << body % 64; }
static void set_remove(BodySet *set, int body) { set->words[body / 64] &= ~(UINT64_C(1) << body % 64); }

static bool set_exceeds(const BodySet *set, int count) {
  for (int word = 0; word < WORDS; word++)
    for (uint64_t bits = set->words[word]; bits; bits &= bits - 1)
      if (--count < 0) return true;
  return false;
}

void matrix_clear(SparseMatrix *matrix, int size) {
  matrix->size = size;
  memset(matrix->neighbours, 0, (size_t)size * sizeof(BodySet));
}

void matrix_connect(SparseMatrix *matrix, int a, int b) {
  set_add(&matrix->neighbours[a], b);
  set_add(&matrix->neighbours[b], a);
}

// Eliminating a body connects all its neighbours to each other. Returns how many it had.
static int eliminate(SparseMatrix *matrix, int body, int rank) {
  const BodySet *own = &matrix->neighbours[body];
  matrix->order[rank] = (uint8_t)body;
  matrix->rank[body] = (uint8_t)rank;
  for (int word = 0; word < WORDS; word++) {
    for (uint64_t bits = own->words[word]; bits; bits &= bits - 1) {
      int other = word * 64 + __builtin_ctzll(bits);
      BodySet *theirs = &matrix->neighbours[other];
      for (int i = 0; i < WORDS; i++) theirs->words[i] |= own->words[i];
      set_remove(theirs, other);
      set_remove(theirs, body);
      matrix->block_at.items[body * matrix->size + other] = (uint16_t)matrix->block_bodies.count;
      array_push(HEAP, matrix->block_bodies, (uint8_t)other);
    }
  }
  matrix->column_start[rank + 1] = matrix->block_bodies.count;
  return matrix->column_start[rank + 1] - matrix->column_start[rank];
}

int matrix_order(SparseMatrix *matrix, const BodyVector *masses) {
  int size = matrix->size, remaining[MATRIX_MAX_BODIES], products = 0;
  array_resize(HEAP, matrix->block_at, size * size);
  matrix->block_bodies.count = 0;
  for (int body = 0; body < size; body++) {
    remaining[body] = body;
    matrix->diagonal[body] = (MatrixBlock){0};
    EACH_DOF(i) matrix->diagonal[body].at[i][i] = masses[body].at[i];
  }
  // Each pass takes every body of at most `degree` neighbours, which spares a search for the least each time.
  for (int count = size, rank = 0, degree = 1; count > 0;) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      if (set_exceeds(&matrix->neighbours[remaining[i]], degree)) {
        remaining[kept++] = remaining[i];
        continue;
      }
      int blocks = eliminate(matrix, remaining[i], rank++) + 1;
      products += blocks * (blocks + 1) / 2;
    }
    degree += kept == count;
    count = kept;
  }
  array_fill_zeros(HEAP, matrix->blocks, matrix->block_bodies.count);
  return products;
}

// The column's body must be eliminated before the row's.
static MatrixBlock *block_of(const SparseMatrix *matrix, int row, int column) {
  return &matrix->blocks.items[matrix->block_at.items[column * matrix->size + row]];
}

static inline void add_outer_product(MatrixBlock *restrict block, const BodyVector *left, const BodyVector *right,
                                     double weight) {
  EACH_DOF(i) EACH_DOF(j) block->at[i][j] += weight * left->at[i] * right->at[j];
}

void matrix_add_row(SparseMatrix *matrix, int count, const int *bodies, const BodyVector *jacobian, double weight) {
  for (int side = 0; side < count; side++) {
    if (bodies[side] < 0) continue;
    add_outer_product(&matrix->diagonal[bodies[side]], &jacobian[side], &jacobian[side], weight);
    for (int other = 0; other < side; other++) {
      if (bodies[other] < 0) continue;
      int later = matrix->rank[bodies[side]] > matrix->rank[bodies[other]] ? side : other,
          earlier = side + other - later;
      add_outer_product(block_of(matrix, bodies[later], bodies[earlier]), &jacobian[later], &jacobian[earlier], weight);
    }
  }
}

// Constraints only add to the masses, so an exact pivot is never below its mass. Rounding could make it negative.
static void factor_diagonal(MatrixBlock *block, const BodyVector *mass) {
  EACH_DOF(i) {
    for (int j = 0; j <= i; j++) {
      double value = block->at[i][j];
      for (int k = 0; k < j; k++) value -= block->at[i][k] * block->at[j][k];
      block->at[i][j] = j < i ? value * block->at[j][j] : 1 / sqrt(MAX(value, mass->at[i]));
    }
  }
}

// x = L⁻¹ x.
static inline void substitute_forwards(const MatrixBlock *restrict factor, double *restrict x) {
  EACH_DOF(i) {
    for (int k = 0; k < i; k++) x[i] -= factor->at[i][k] * x[k];
    x[i] *= factor->at[i][i];
  }
}

// block -= left rightᵀ.
static inline void subtract_product(MatrixBlock *restrict block, const MatrixBlock *left, const MatrixBlock *right) {
  EACH_DOF(i) EACH_DOF(j) {
    double value = block->at[i][j];
    EACH_DOF(k) value -= left->at[i][k] * right->at[j][k];
    block->at[i][j] = value;
  }
}

void matrix_factor(SparseMatrix *matrix, const BodyVector *masses) {
  MatrixBlock *blocks = matrix->blocks.items;
  const uint8_t *bodies = matrix->block_bodies.items;
  for (int rank = 0; rank < matrix->size; rank++) {
    MatrixBlock *pivot = &matrix->diagonal[matrix->order[rank]];
    factor_diagonal(pivot, &masses[matrix->order[rank]]);
    for (int first = matrix->column_start[rank], a = first; a < matrix->column_start[rank + 1]; a++) {
      EACH_DOF(i) substitute_forwards(pivot, blocks[a].at[i]);
      subtract_product(&matrix->diagonal[bodies[a]], &blocks[a], &blocks[a]);
      for (int b = first; b < a; b++) {
        int later = matrix->rank[bodies[a]] > matrix->rank[bodies[b]] ? a : b, earlier = a + b - later;
        subtract_product(block_of(matrix, bodies[later], bodies[earlier]), &blocks[later], &blocks[earlier]);
      }
    }
  }
}

void matrix_solve(const SparseMatrix *matrix, BodyVector *vector) {
  const MatrixBlock *blocks = matrix->blocks.items;
  const uint8_t *bodies = matrix->block_bodies.items;
  for (int rank = 0; rank < matrix->size; rank++) {
    int body = matrix->order[rank];
    BodyVector x = vector[body];
    substitute_forwards(&matrix->diagonal[body], x.at);
    vector[body] = x;
    for (int a = matrix->column_start[rank]; a < matrix->column_start[rank + 1]; a++)
      EACH_DOF(i) EACH_DOF(k) vector[bodies[a]].at[i] -= blocks[a].at[i][k] * x.at[k];
  }
  for (int rank = matrix->size - 1; rank >= 0; rank--) {
    int body = matrix->order[rank];
    BodyVector x = vector[body];
    for (int a = matrix->column_start[rank]; a < matrix->column_start[rank + 1]; a++)
      EACH_DOF(i) EACH_DOF(k) x.at[k] -= blocks[a].at[i][k] * vector[bodies[a]].at[i];
    for (int i = BODY_DOF - 1; i >= 0; i--) {
      for (int k = i + 1; k < BODY_DOF; k++) x.at[i] -= matrix->diagonal[body].at[k][i] * x.at[k];
      x.at[i] *= matrix->diagonal[body].at[i][i];
    }
    vector[body] = x;
  }
}

void matrix_tally(ScratchTally *tally, SparseMatrix *matrix) {
  array_tally(tally, matrix->blocks);
  array_tally(tally, matrix->block_bodies);
  array_tally(tally, matrix->block_at);
}

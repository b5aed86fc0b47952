// Solves A x = b for a symmetric positive definite A made of one block row for each body, by the factorisation
// A = L Lᵀ. Bodies are eliminated in minimum-degree order, so a chain or tree costs time in proportion to its length
// (George and Liu, "Computer Solution of Large Sparse Positive Definite Systems").
#pragma once

#include "array.h"

// A body's degrees of freedom, and the most bodies in one matrix.
enum { BODY_DOF = 3, MATRIX_MAX_BODIES = 256 };

typedef struct MatrixBlock {
  double at[BODY_DOF][BODY_DOF];
} MatrixBlock;

typedef struct BodyVector {
  double at[BODY_DOF];
} BodyVector;

typedef struct BodySet {
  uint64_t words[MATRIX_MAX_BODIES / 64];
} BodySet;

// It is used in this order: clear, connect, order, add, factor, and then solve any number of times.
typedef struct SparseMatrix {
  int size;
  BodySet neighbours[MATRIX_MAX_BODIES];
  uint8_t order[MATRIX_MAX_BODIES], rank[MATRIX_MAX_BODIES]; // the bodies as they are eliminated, and the reverse
  int column_start[MATRIX_MAX_BODIES + 1];                   // by rank: where its blocks begin in `blocks`
  MatrixBlock diagonal[MATRIX_MAX_BODIES];                   // by body; once factored, its own diagonal is inverted
  ARRAY(MatrixBlock) blocks;                                 // below the diagonal, column by column
  ARRAY(uint8_t) block_bodies;                               // for each block, the body whose row it is in
  ARRAY(uint16_t) block_at;                                  // by column's body * size + row's body
} SparseMatrix;

void matrix_clear(SparseMatrix *matrix, int size);
void matrix_connect(SparseMatrix *matrix, int a, int b);
// Lays out the factor, and sets the matrix to the diagonal one of these masses. Returns the number of block products
// that factoring it will take.
int matrix_order(SparseMatrix *matrix, const BodyVector *masses);
// Adds weight * Jᵀ J, for a row J over `count` connected bodies. A body that is negative is left out.
void matrix_add_row(SparseMatrix *matrix, int count, const int *bodies, const BodyVector *jacobian, double weight);
void matrix_factor(SparseMatrix *matrix, const BodyVector *masses);
// Replaces b with x.
void matrix_solve(const SparseMatrix *matrix, BodyVector *vector);
void matrix_tally(ScratchTally *tally, SparseMatrix *matrix);

// A number held as the sum of two doubles, good to about 100 bits. Magnitudes must stay below 2^990.
#pragma once

typedef struct Wide {
  double high, low; // `high` is the sum, rounded
} Wide;

static inline Wide wide_of(double x) { return (Wide){x, 0}; }
static inline Wide wide_negated(Wide x) { return (Wide){-x.high, -x.low}; }

// Exact if |large| >= |small|.
static inline Wide wide_ordered_sum(double large, double small) {
  double sum = large + small;
  return (Wide){sum, small - (sum - large)};
}

// Exact.
static inline Wide wide_sum(double a, double b) {
  double sum = a + b, from_b = sum - a;
  return (Wide){sum, (a - (sum - from_b)) + (b - from_b)};
}

// The leading 26 bits, so that the product of two such halves is exact.
static inline double upper_half(double x) {
  double spread = x * (0x1p27 + 1);
  return spread - (spread - x);
}

// Exact.
static inline Wide wide_product(double a, double b) {
  double a1 = upper_half(a), a2 = a - a1, b1 = upper_half(b), b2 = b - b1, product = a * b;
  return (Wide){product, (((a1 * b1 - product) + a1 * b2) + a2 * b1) + a2 * b2};
}

static inline Wide wide_add(Wide a, Wide b) {
  Wide sum = wide_sum(a.high, b.high);
  return wide_ordered_sum(sum.high, sum.low + (a.low + b.low));
}

static inline Wide wide_sub(Wide a, Wide b) { return wide_add(a, wide_negated(b)); }

static inline Wide wide_mul(Wide a, Wide b) {
  Wide product = wide_product(a.high, b.high);
  return wide_ordered_sum(product.high, product.low + (a.high * b.low + a.low * b.high));
}

static inline Wide wide_div(Wide a, Wide b) {
  double quotient = a.high / b.high;
  return wide_ordered_sum(quotient, wide_sub(a, wide_mul(b, wide_of(quotient))).high / b.high);
}

// terms[0] + terms[1] x + terms[2] x^2 + ..., in plain doubles, for the small tail of a series.
static inline double polynomial(const double *terms, int count, double x) {
  double sum = terms[count - 1];
#pragma GCC unroll 16
  for (int index = count - 2; index >= 0; index--) sum = sum * x + terms[index];
  return sum;
}

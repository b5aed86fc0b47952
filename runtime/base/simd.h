// Lanes of floats. A file is compiled for one instruction set, named by a SIMD_USE_ macro; with none it gets the one
// that every processor of its architecture has. + - * / work on Wide directly. Every operation here is exact or
// correctly rounded, and no lane looks at another, so a lane's result does not depend on the width.
#pragma once

#include <math.h>
#include <string.h>

#include "common.h"

#define SIMD_INLINE static inline __attribute__((always_inline))
#define EACH_LANE(lane) _Pragma("GCC unroll 16") for (int lane = 0; (lane) < LANES; (lane)++)

// Four floats of one record: what a lane loads or stores at once.
typedef float Float4 __attribute__((vector_size(16)));

SIMD_INLINE Float4 float4_load(const void *numbers) {
  Float4 result;
  memcpy(&result, numbers, sizeof result);
  return result;
}

SIMD_INLINE void float4_store(void *numbers, Float4 value) { memcpy(numbers, &value, sizeof value); }

#if defined(SIMD_USE_SCALAR) || !(defined(__x86_64__) || defined(__aarch64__) || defined(__wasm_simd128__))
#include "simd_scalar.h"
#elif defined(__wasm_simd128__)
#include "simd_wasm.h"
#elif defined(__aarch64__)
#include "simd_neon.h"
#else
#include "simd_x86.h"
#endif

SIMD_INLINE Wide wide_clamp(Wide value, Wide low, Wide high) { return wide_min(wide_max(value, low), high); }
SIMD_INLINE Wide wide_positive(Wide value) { return wide_max(value, wide(0)); }
SIMD_INLINE Wide wide_abs(Wide value) { return wide_max(value, -value); }
SIMD_INLINE Wide wide_if(Mask mask, Wide value) { return wide_select(mask, value, wide(0)); }
SIMD_INLINE Mask wide_is_positive(Wide value) { return wide_less(wide(0), value); }
SIMD_INLINE Wide wide_inverse_or_zero(Wide value) { return wide_if(wide_is_positive(value), 1.0F / value); }

// Keeps decaying values out of the denormal range, where arithmetic can be a hundred times slower.
SIMD_INLINE Wide wide_snap(Wide value) { return wide_if(wide_less(wide(1e-15F), wide_abs(value)), value); }

SIMD_INLINE Wide wide_load(const float *values) {
  Wide result;
  memcpy(&result, values, sizeof result);
  return result;
}

SIMD_INLINE void wide_store(float *values, Wide value) { memcpy(values, &value, sizeof value); }

SIMD_INLINE float first_lane(Wide values) {
  float first;
  memcpy(&first, &values, sizeof first);
  return first;
}

// The result is exact, so it does not depend on the order.
SIMD_INLINE float least_lane(Wide values) {
  float lanes[LANES];
  wide_store(lanes, values);
#pragma GCC unroll 4
  for (int half = LANES / 2; half > 0; half /= 2)
    _Pragma("GCC unroll 8") for (int i = 0; i < half; i++) lanes[i] = MIN(lanes[i + half], lanes[i]);
  return lanes[0] + 0.0F; // whichever zero came first, the result is the positive one
}

// Takes the bits of both as integers, and converts their difference, which wraps round.
SIMD_INLINE Wide wide_integer_difference(Wide a, Wide b) {
  typedef uint32_t Unsigned __attribute__((vector_size(sizeof(Wide))));
  typedef int32_t Signed __attribute__((vector_size(sizeof(Wide))));
  typedef float Floats __attribute__((vector_size(sizeof(Wide))));
  Unsigned first, second;
  memcpy(&first, &a, sizeof first);
  memcpy(&second, &b, sizeof second);
  Floats difference = __builtin_convertvector((Signed)(first - second), Floats);
  memcpy(&a, &difference, sizeof a);
  return a;
}

// The four floats at `offset` bytes into each lane's record.
SIMD_INLINE Quad quad_load(const void *const records[LANES], size_t offset) {
  Float4 rows[LANES];
  EACH_LANE(lane) memcpy(&rows[lane], (const char *)records[lane] + offset, sizeof(Float4));
  return quad_from_rows(rows);
}

SIMD_INLINE void quad_store(void *const records[LANES], size_t offset, Quad quad) {
  Float4 rows[LANES];
  quad_to_rows(quad, rows);
  EACH_LANE(lane) memcpy((char *)records[lane] + offset, &rows[lane], sizeof(Float4));
}

// Where a row lies in a table, in bytes, which saves a shift for each lane of each gather.
typedef uint32_t RowOffset;

// These two move `count` quads that follow each other in each lane's row, which is 1 or 2. The offsets are volatile so
// that they are read again for each use. Otherwise the compiler keeps every lane's address on the stack from a gather
// to its scatter, which costs more.
SIMD_INLINE void quads_gather(const Float4 *table, const volatile RowOffset offsets[LANES], int count, Quad *quads) {
  Float4 rows[2][LANES];
  EACH_LANE(lane) {
    const Float4 *row = (const Float4 *)((const char *)table + offsets[lane]);
    for (int i = 0; i < count; i++) rows[i][lane] = row[i];
  }
  for (int i = 0; i < count; i++) quads[i] = quad_from_rows(rows[i]);
}

SIMD_INLINE void quads_scatter(Float4 *table, const volatile RowOffset offsets[LANES], int count, const Quad *quads) {
  Float4 rows[2][LANES];
  for (int i = 0; i < count; i++) quad_to_rows(quads[i], rows[i]);
  EACH_LANE(lane) {
    Float4 *row = (Float4 *)((char *)table + offsets[lane]);
    for (int i = 0; i < count; i++) row[i] = rows[i][lane];
  }
}

SIMD_INLINE Quad quad_gather(const Float4 *table, const RowOffset offsets[LANES]) {
  Quad quad;
  quads_gather(table, offsets, 1, &quad);
  return quad;
}

SIMD_INLINE void quad_scatter(Float4 *table, const RowOffset offsets[LANES], Quad quad) {
  quads_scatter(table, offsets, 1, &quad);
}

typedef struct Wide2 {
  Wide x, y;
} Wide2;

SIMD_INLINE Wide2 wide2_add(Wide2 a, Wide2 b) { return (Wide2){a.x + b.x, a.y + b.y}; }
SIMD_INLINE Wide2 wide2_sub(Wide2 a, Wide2 b) { return (Wide2){a.x - b.x, a.y - b.y}; }
SIMD_INLINE Wide2 wide2_scale(Wide2 v, Wide factor) { return (Wide2){v.x * factor, v.y * factor}; }
SIMD_INLINE Wide2 wide2_along(Wide2 from, Wide2 v, Wide factor) { return wide2_add(from, wide2_scale(v, factor)); }
SIMD_INLINE Wide2 wide2_left(Wide2 v) { return (Wide2){-v.y, v.x}; }
SIMD_INLINE Wide wide2_dot(Wide2 a, Wide2 b) { return a.x * b.x + a.y * b.y; }
SIMD_INLINE Wide wide2_cross(Wide2 a, Wide2 b) { return a.x * b.y - a.y * b.x; }
SIMD_INLINE Wide wide2_length(Wide2 v) { return wide_sqrt(wide2_dot(v, v)); }

SIMD_INLINE Wide2 wide2_select(Mask mask, Wide2 yes, Wide2 no) {
  return (Wide2){wide_select(mask, yes.x, no.x), wide_select(mask, yes.y, no.y)};
}

// `rotation` is a cosine and a sine.
SIMD_INLINE Wide2 wide2_rotated_by(Wide2 v, Wide2 rotation) {
  return (Wide2){rotation.x * v.x - rotation.y * v.y, rotation.y * v.x + rotation.x * v.y};
}

// The cosine and sine, good to about 1e-6 for angles of a few turns; always of unit length.
SIMD_INLINE Wide2 wide2_from_angle(Wide angle) {
  const float rounder = 12582912.0F; // 1.5 * 2^23: adding it leaves no room for a fraction
  Wide turns = (angle * (float)(0.5 / PI) + rounder) - rounder;
  Wide half = wide_clamp((angle - turns * (float)(2 * PI)) * 0.5F, wide(-1.6F), wide(1.6F)), z = half * half;
  Wide sine = half + half * z * (-0.16666657F + z * (0.0083330173F + z * (-1.9806615e-4F + z * 2.600055e-6F)));
  Wide cosine = 1.0F + z * (-0.5F + z * (0.041666642F + z * (-1.3888397e-3F + z * (2.47609e-5F - z * 2.605e-7F))));
  return (Wide2){1.0F - 2.0F * sine * sine, 2.0F * sine * cosine};
}

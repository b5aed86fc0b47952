// Four lanes in WebAssembly. Part of simd.h.
#pragma once

#include <wasm_simd128.h>

enum { LANES = 4 };
typedef Float4 Wide;
typedef v128_t Mask;

typedef struct Quad {
  Wide x, y, z, w;
} Quad;

SIMD_INLINE Wide wide(float value) { return (Wide)wasm_f32x4_splat(value); }
SIMD_INLINE Wide wide_sqrt(Wide a) { return (Wide)wasm_f32x4_sqrt((v128_t)a); }
SIMD_INLINE Mask wide_less(Wide a, Wide b) { return a < b; }
SIMD_INLINE Wide wide_select(Mask mask, Wide yes, Wide no) {
  return (Wide)wasm_v128_bitselect((v128_t)yes, (v128_t)no, mask);
}
// With the operands exchanged, these two order signed zeros and NaN as x86 does.
SIMD_INLINE Wide wide_min(Wide a, Wide b) { return (Wide)wasm_f32x4_pmin((v128_t)b, (v128_t)a); }
SIMD_INLINE Wide wide_max(Wide a, Wide b) { return (Wide)wasm_f32x4_pmax((v128_t)b, (v128_t)a); }
SIMD_INLINE Mask mask_and(Mask a, Mask b) { return a & b; }
SIMD_INLINE Mask mask_or(Mask a, Mask b) { return a | b; }
SIMD_INLINE Mask mask_but(Mask a, Mask b) { return wasm_v128_andnot(a, b); }
SIMD_INLINE unsigned mask_bits(Mask mask) { return wasm_i32x4_bitmask(mask); }

// These are the shuffles that a browser turns into one instruction on both x86 and Arm.
SIMD_INLINE Wide zip_low(Wide a, Wide b) { return __builtin_shufflevector(a, b, 0, 4, 1, 5); }
SIMD_INLINE Wide zip_high(Wide a, Wide b) { return __builtin_shufflevector(a, b, 2, 6, 3, 7); }

SIMD_INLINE Quad quad_transposed(Quad in) {
  Wide low_xz = zip_low(in.x, in.z), low_yw = zip_low(in.y, in.w);
  Wide high_xz = zip_high(in.x, in.z), high_yw = zip_high(in.y, in.w);
  return (Quad){zip_low(low_xz, low_yw), zip_high(low_xz, low_yw), zip_low(high_xz, high_yw),
                zip_high(high_xz, high_yw)};
}

SIMD_INLINE Quad quad_from_rows(const Float4 rows[LANES]) {
  return quad_transposed((Quad){rows[0], rows[1], rows[2], rows[3]});
}

SIMD_INLINE void quad_to_rows(Quad quad, Float4 rows[LANES]) {
  quad = quad_transposed(quad);
  memcpy(rows, &quad, sizeof quad);
}

#include "2d/kernels/kernel_dispatch.h"

extern const Kernels kernels_scalar, kernels_sse2, kernels_avx2, kernels_avx512, kernels_neon, kernels_wasm;

const Kernels *kernels_for(SimdLevel level) {
  switch (level) {
  case SIMD_SCALAR: return &kernels_scalar;
#if defined(__x86_64__) && !defined(SCALAR_ONLY)
  case SIMD_SSE2: return &kernels_sse2;
  case SIMD_AVX2: return __builtin_cpu_supports("avx2") ? &kernels_avx2 : NULL;
  case SIMD_AVX512:
    return __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512dq") ? &kernels_avx512 : NULL;
#elif defined(__aarch64__) && !defined(SCALAR_ONLY)
  case SIMD_NEON: return &kernels_neon;
#elif defined(__wasm_simd128__) && !defined(SCALAR_ONLY)
  case SIMD_WASM: return &kernels_wasm;
#endif
  default: return NULL;
  }
}

const char *physics_simd_name(SimdLevel level) {
  static const char *const names[SIMD_LEVEL_COUNT] = {"scalar", "sse2", "avx2", "avx512", "neon", "wasm"};
  return names[level];
}

bool physics_simd_supported(SimdLevel level) { return kernels_for(level) != NULL; }

SimdLevel physics_simd_best(void) {
  SimdLevel level = SIMD_LEVEL_COUNT - 1;
  while (!kernels_for(level)) level--;
  return level;
}

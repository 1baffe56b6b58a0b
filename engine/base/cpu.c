/* Which instruction sets this processor has. The checks mirror `simd_args` in meson.build. */
#include "haggle/common.h"

haggle_simd haggle_simd_best(void) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
        __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt")) {
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
                       __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl")
                   ? HAGGLE_SIMD_AVX512
                   : HAGGLE_SIMD_AVX2;
    }
#endif
    return HAGGLE_SIMD_SCALAR;
}

const char *haggle_simd_name(haggle_simd simd) {
    switch (simd) {
    case HAGGLE_SIMD_SCALAR:
        return "scalar";
    case HAGGLE_SIMD_AVX2:
        return "avx2";
    case HAGGLE_SIMD_AVX512:
        return "avx512";
    default:
        return "auto";
    }
}

#include "match/kernels.h"

const struct kernels *kernels_for(haggle_simd simd) {
    switch (simd == HAGGLE_SIMD_AUTO ? haggle_simd_best() : simd) {
#ifdef __x86_64__
    case HAGGLE_SIMD_AVX512:
        return &avx512_kernels;
    case HAGGLE_SIMD_AVX2:
        return &avx2_kernels;
#endif
    default:
        return &scalar_kernels;
    }
}

/* What every part of libhaggle's interface shares: status codes, errors and instruction sets.
 *
 * The library never prints or exits, and has no mutable global state. A call that can fail
 * returns a status and, if `error` is not NULL, fills it in. */
#ifndef HAGGLE_COMMON_H
#define HAGGLE_COMMON_H

#ifdef __cplusplus
extern "C" {
#endif

#define HAGGLE_API __attribute__((visibility("default")))

#define HAGGLE_MAX_THREADS 256

typedef enum haggle_status {
    HAGGLE_OK = 0,
    HAGGLE_BAD_INPUT = 1,    /* a file, expression or setting is malformed or past a limit */
    HAGGLE_SYSTEM_ERROR = 2, /* a file could not be read, or a thread not started */
    HAGGLE_NO_MEMORY = 3
} haggle_status;

typedef struct haggle_error {
    haggle_status status;
    long line;         /* counted from 1; 0 if the error has no line */
    char file[1024];   /* empty if the error has no file */
    char message[512]; /* the cause, without file and line */
} haggle_error;

/* Something odd in the input that does not stop the work. `file` may be NULL and `line` 0. */
typedef void haggle_warning_handler(void *context, const char *file, long line,
                                    const char *message);

typedef enum haggle_simd {
    HAGGLE_SIMD_AUTO = 0, /* the best that this processor has */
    HAGGLE_SIMD_SCALAR = 1,
    HAGGLE_SIMD_AVX2 = 2,
    HAGGLE_SIMD_AVX512 = 3
} haggle_simd;

/* The release, as "MAJOR.MINOR.PATCH". The string is static. */
HAGGLE_API const char *haggle_version(void);

/* "auto", "scalar", "avx2" or "avx512". The string is static. */
HAGGLE_API const char *haggle_simd_name(haggle_simd simd);

/* The best instruction set that this processor has; it also has each lower one. */
HAGGLE_API haggle_simd haggle_simd_best(void);

#ifdef __cplusplus
}
#endif

#endif

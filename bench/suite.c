#include "suite.h"

void suite_add(struct suite *suite, const char *group, const char *name, haggle_simd simd,
               struct measurement measurement) {
    const bool has_simd = simd != HAGGLE_SIMD_AUTO;
    snprintf(measurement.name, sizeof measurement.name, "%s%s%s%s%s", group, name ? "/" : "",
             name ? name : "", has_simd ? "/" : "", has_simd ? haggle_simd_name(simd) : "");
    if (!suite->filter || regexec(suite->filter, measurement.name, 0, NULL, 0) == 0) {
        LIST_PUSH(&suite->arena, &suite->measurements, measurement);
    }
}

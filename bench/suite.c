#include "suite.h"

bool suite_add(struct suite *suite, const char *group, const char *name, haggle_simd simd,
               struct measurement measurement) {
    const bool has_simd = simd != HAGGLE_SIMD_AUTO;
    snprintf(measurement.name, sizeof measurement.name, "%s%s%s%s%s", group, name ? "/" : "",
             name ? name : "", has_simd ? "/" : "", has_simd ? haggle_simd_name(simd) : "");
    if (suite->filter && regexec(suite->filter, measurement.name, 0, NULL, 0) != 0) {
        return false;
    }
    LIST_PUSH(&suite->arena, &suite->measurements, measurement);
    return true;
}

void suite_add_on(struct suite *suite, struct subject *subject, const char *group, const char *name,
                  haggle_simd simd, struct measurement measurement) {
    if (!suite_add(suite, group, name, simd, measurement)) {
        return;
    }
    for (size_t i = 0; i < suite->subjects.count; i++) {
        if (suite->subjects.items[i] == subject) {
            return;
        }
    }
    LIST_PUSH(&suite->arena, &suite->subjects, subject);
}

struct subject *suite_subject(struct suite *suite, const haggle_snapshot_options *load,
                              struct recipe recipe) {
    struct subject *subject = ARENA_NEW(&suite->arena, struct subject);
    subject->load = *load;
    subject->recipe = recipe.kind ? recipe_complete(recipe) : recipe;
    return subject;
}

void suite_release(struct suite *suite) {
    for (size_t i = 0; i < suite->subjects.count; i++) {
        subject_release(suite->subjects.items[i]);
    }
    arena_release(&suite->arena);
}

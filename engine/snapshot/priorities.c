/* The accountant's state, from `condor_userprio -allusers -long -modular`. */
#include "base/error.h"
#include "snapshot/snapshot.h"

static double number_or(const struct ad_view *view, struct evaluator *evaluator, struct name name,
                        double otherwise) {
    double number;
    return value_as_real(view_value(view, evaluator, &name), &number) ? number : otherwise;
}

static int32_t bound_or(const struct ad_view *view, struct evaluator *evaluator, struct name name,
                        int32_t otherwise) {
    const double bound = number_or(view, evaluator, name, otherwise);
    return bound >= INT32_MAX ? INT32_MAX : bound >= 0 ? (int32_t)bound : otherwise;
}

bool read_priorities(haggle_snapshot *snapshot, haggle_error *error) {
    struct ad_file *file = snapshot->priority_file;
    struct evaluator *evaluator = snapshot->loaders[0].evaluator;
    const size_t count = file ? ad_file_count(file) : 0;
    struct standing *standings = ARENA_ARRAY(&snapshot->arena, struct standing, count);
    const struct name type_name = NAME("MyType"), name = NAME("Name");
    snapshot->source.standings = standings;
    for (size_t i = 0; i < count; i++) {
        const struct ad_view view = ad_view(file, 0, &ad_file_ads(file)[i]);
        const struct text type = view_string(&view, evaluator, &snapshot->arena, &type_name);
        if (type.size && !text_equal_nocase(type, TEXT("Accounting"))) {
            continue;
        }
        const double priority = number_or(&view, evaluator, NAME("Priority"), -1);
        const double factor = number_or(&view, evaluator, NAME("PriorityFactor"), -1);
        const struct standing standing = {
            .name = view_string(&view, evaluator, &snapshot->arena, &name),
            .real_priority = factor > 0 ? priority / factor : 0,
            .factor = factor,
            .ceiling = bound_or(&view, evaluator, NAME("Ceiling"), -1),
            .floor = bound_or(&view, evaluator, NAME("Floor"), 0),
        };
        if (!standing.name.data || !(priority >= 0) || !(factor >= 0)) {
            return ad_file_check(file, error) &&
                   fail(error, ad_file_path(file), view.stored->first_line,
                        "this ad needs a Name, a Priority and a PriorityFactor; dump the "
                        "priorities again: "
                        "condor_userprio -allusers -long -modular");
        }
        standings[snapshot->source.standing_count++] = standing;
    }
    if (count && !snapshot->source.standing_count) {
        snapshot_warn(snapshot, file, NULL, "none of its %zu ads is an accounting ad", count);
    }
    return true;
}

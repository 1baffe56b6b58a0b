/* Slot weights by which a big job costs no more than a small one. */
#include "doctor/checks.h"

double charged_weight(const struct exam *exam, const struct ad *slot) {
    const struct settings *settings = &exam->snapshot->settings;
    const struct name own = NAME("SlotWeight");
    const struct ad_pair pair = {.my = slot};
    double weight = 1;
    if (!settings->use_slot_weights) {
        return weight;
    }
    if (!settings->force_slot_weight &&
        value_as_real(evaluate_attribute(exam->evaluator, &own, pair), &weight)) {
        return weight < 0 ? 1 : weight;
    }
    const struct value value =
        settings->slot_weight
            ? evaluate(exam->evaluator, settings->slot_weight, pair)
            : evaluate_attribute(exam->evaluator, &exam->sizes[SIZE_CPUS].amount, pair);
    return value_as_real(value, &weight) && weight >= 0 ? weight : 1;
}

/* Whether the least part of the slot would weigh as much as all of it. */
static bool ignores_size(struct exam *exam, const struct examined_slot *slot) {
    const double least[SIZES] = {[SIZE_CPUS] = 1, [SIZE_MEMORY] = 1, [SIZE_DISK] = 1};
    const struct arena_mark mark = arena_mark(&exam->scratch);
    const double whole = charged_weight(exam, exam_resized(exam, slot, slot->whole, SHAPE_DYNAMIC));
    const double part = charged_weight(exam, exam_resized(exam, slot, least, SHAPE_DYNAMIC));
    arena_rewind(&exam->scratch, mark);
    return whole == part && whole > 0; /* a slot of no weight is free on purpose */
}

/* A constant is a fair weight for a static slot, unless a smaller slot has the same. The map holds
 * the static slot with the fewest CPUs for each weight. */
static const struct examined_slot *smallest_of_weight(struct map *smallest, const struct exam *exam,
                                                      struct examined_slot *slot) {
    const double weight = charged_weight(exam, &slot->view.ad);
    union map_value *entry =
        map_at(smallest, text_hash((struct text){(const char *)&weight, sizeof weight}));
    const struct examined_slot *known = entry->pointer;
    if (!known || slot->whole[SIZE_CPUS] < known->whole[SIZE_CPUS]) {
        entry->pointer = slot;
    }
    return entry->pointer;
}

static bool is_flat(struct exam *exam, struct map *smallest, struct examined_slot *slot) {
    const bool has_smaller =
        slot->shape == SHAPE_STATIC
            ? smallest_of_weight(smallest, exam, slot)->whole[SIZE_CPUS] < slot->whole[SIZE_CPUS]
            : slot_is_divisible(slot);
    return has_smaller && ignores_size(exam, slot);
}

bool check_flat_slot_weight(struct exam *exam, struct draft *draft) {
    const struct settings *settings = &exam->snapshot->settings;
    const struct name weight = NAME("SlotWeight");
    struct map smallest = {.arena = &exam->scratch};
    if (!settings->use_slot_weights) {
        exam_cite_knob(exam, draft, "NEGOTIATOR_USE_SLOT_WEIGHTS");
        buffer_add(&draft->remedy, TEXT("Set `NEGOTIATOR_USE_SLOT_WEIGHTS = true`."));
    } else {
        exam_cite_knob(exam, draft, "SLOT_WEIGHT");
        buffer_format(&draft->remedy, "Set `SLOT_WEIGHT = Cpus` on the %s.",
                      settings->force_slot_weight
                          ? "central manager, whose weight FORCE_NEGOTIATOR_SLOT_WEIGHT imposes"
                          : "execute hosts, or `SLOT_TYPE_<N>_SLOT_WEIGHT = Cpus` for one type");
    }
    for (size_t i = 0; i < exam->slot_count; i++) {
        if (exam->slots[i].shape == SHAPE_STATIC) {
            smallest_of_weight(&smallest, exam, &exam->slots[i]);
        }
    }
    for (size_t i = 0; i < exam->slot_count; i++) {
        struct examined_slot *slot = &exam->slots[i];
        if (is_flat(exam, &smallest, slot)) {
            draft->count++;
            draft_cite(draft, origin_in_ad(&slot->view, &weight),
                       "%s weighs %.10g, with 1 CPU or with all %.10g", exam_slot_label(exam, slot),
                       charged_weight(exam, &slot->view.ad), slot->whole[SIZE_CPUS]);
        }
    }
    buffer_add(&draft->summary, TEXT("A slot's weight ignores its size, so fair share and quotas "
                                     "charge a big job no more than a small one."));
    buffer_add(&draft->remedy, TEXT(" Static quotas, ceilings and floors then count CPUs."));
    return true;
}

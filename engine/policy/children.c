#include "policy/children.h"

#include "base/sort.h"

#include <math.h>

struct reader {
    struct cycle *cycle;
    struct map row_of_name; /* plus one */
    uint32_t row;
};

static struct value attribute(const struct reader *reader, struct name name) {
    return table_attribute(reader->cycle->main, &name, reader->row);
}

/* NULL unless the slot has such a list. */
static const struct expr *child_list(const struct reader *reader, struct text of) {
    struct match_worker *worker = reader->cycle->main;
    const struct name name = name_of(text_format(&worker->scratch, "Child%.*s", TEXT_ARGS(of)));
    const struct listed_ad ad = table_original_ad(worker, reader->row);
    const struct expr *list = ad_find(&ad.ad, &name);
    return list && list->kind == EXPR_LIST ? list : NULL;
}

static struct value item(const struct reader *reader, const struct expr *list, uint32_t index) {
    if (!list || index >= list->count) {
        return value_undefined();
    }
    const struct listed_ad ad = table_original_ad(reader->cycle->main, reader->row);
    evaluator_seed(reader->cycle->main->evaluator, reader->cycle->matcher.seed);
    return evaluate(reader->cycle->main->evaluator, list->children[index],
                    (struct ad_pair){.my = &ad.ad});
}

static double number_or_zero(struct value value) {
    double number;
    return value_as_real(value, &number) ? number : 0;
}

static uint32_t row_named(struct reader *reader, struct value name) {
    if (name.type != VALUE_STRING) {
        return NO_ROW;
    }
    union map_value *known = map_at(&reader->row_of_name, text_hash(name.string));
    known->number = known->number ? known->number : (uint64_t)NO_ROW + 1;
    return (uint32_t)(known->number - 1);
}

static void read_resources(const struct reader *reader, struct parent *parent) {
    struct cycle *cycle = reader->cycle;
    const struct value listed = attribute(reader, NAME("MachineResources"));
    struct text rest = listed.type == VALUE_STRING ? text_copy(&cycle->main->scratch, listed.string)
                                                   : TEXT("Cpus Memory Disk");
    for (struct text resource; text_next_item(&rest, " ", &resource);) {
        const struct name name = name_of(resource);
        double amount;
        if (value_as_real(attribute(reader, name), &amount)) {
            LIST_PUSH(&cycle->arena, &parent->resources,
                      table_allow_changes(&cycle->matcher, &name));
        }
    }
}

static struct value *amounts_of(const struct reader *reader, const struct expr *const *lists,
                                size_t count, uint32_t index) {
    struct value *amounts = ARENA_ARRAY(&reader->cycle->arena, struct value, count);
    for (size_t i = 0; i < count; i++) {
        const struct value amount = item(reader, lists[i], index);
        if (amount.type == VALUE_INTEGER || amount.type == VALUE_REAL) {
            amounts[i] = amount;
        }
    }
    return amounts;
}

static int by_rank(const void *first, const void *second) {
    const double a = ((const struct child *)first)->rank, b = ((const struct child *)second)->rank;
    return (a > b) - (a < b);
}

static int by_position(const void *first, const void *second) {
    const uint32_t a = ((const struct child *)first)->position,
                   b = ((const struct child *)second)->position;
    return (a > b) - (a < b);
}

static void swap(struct child *a, struct child *b) {
    const struct child held = *a;
    *a = *b;
    *b = held;
}

static struct child *median(struct child *a, struct child *b, struct child *c) {
    if (a->rank < b->rank) {
        return b->rank < c->rank ? b : a->rank < c->rank ? c : a;
    }
    return a->rank < c->rank ? a : b->rank < c->rank ? c : b;
}

/* Children nearly always tie in rank, and which of them go decides what a match costs. HTCondor's
 * order is that of GNU's std::sort(): a quicksort down to runs of 16, and then a stable sort. */
static void partition_into_runs(struct child *first, struct child *end) {
    enum { RUN = 16 };
    while (end - first > RUN) {
        swap(first, median(first + 1, first + (end - first) / 2, end - 1));
        struct child *low = first, *high = end;
        for (;;) {
            do {
                low++;
            } while (low->rank < first->rank);
            do {
                high--;
            } while (first->rank < high->rank);
            if (low >= high) {
                break;
            }
            swap(low, high);
        }
        /* Recursing into the shorter part bounds the depth. */
        if (low - first < end - low) {
            partition_into_runs(first, low);
            first = low;
        } else {
            partition_into_runs(low, end);
            end = low;
        }
    }
}

void children_line_up(struct parent *parent, struct arena *scratch) {
    struct child *children = parent->children.items;
    size_t count = 0;
    for (size_t i = 0; i < parent->children.count; i++) {
        if (!children[i].is_promised) {
            children[count++] = children[i];
        }
    }
    parent->children.count = count;
    if (count > 1) {
        sort_stably(scratch, children, count, sizeof *children, by_position);
        partition_into_runs(children, children + count);
        sort_stably(scratch, children, count, sizeof *children, by_rank);
    }
}

static void read_children(struct reader *reader, struct parent *parent, int64_t count) {
    struct arena *scratch = &reader->cycle->main->scratch;
    const size_t resources = parent->resources.count;
    const struct expr **lists = ARENA_ARRAY(scratch, const struct expr *, resources);
    uint32_t described = 0; /* a child past the end of every list adds nothing */
    for (size_t i = 0; i < resources; i++) {
        lists[i] = child_list(reader, parent->resources.items[i]->name.text);
        described = lists[i] && lists[i]->count > described ? lists[i]->count : described;
    }
    const struct expr *names = child_list(reader, TEXT("Name")),
                      *states = child_list(reader, TEXT("State")),
                      *ranks = child_list(reader, TEXT("CurrentRank")),
                      *retirements = child_list(reader, TEXT("RetirementTimeRemaining"));
    for (uint32_t i = 0; i < count && i < described; i++) {
        const struct value state = item(reader, states, i);
        if ((state.type == VALUE_STRING && text_equal(state.string, TEXT("Preempting"))) ||
            number_or_zero(item(reader, retirements, i)) >= 1) {
            continue;
        }
        const double rank = number_or_zero(item(reader, ranks, i));
        struct child child = {.rank = isnan(rank) ? HUGE_VAL : rank, .position = i};
        child.row = row_named(reader, item(reader, names, i));
        child.amounts = amounts_of(reader, lists, resources, i);
        LIST_PUSH(&reader->cycle->arena, &parent->children, child);
    }
    children_line_up(parent, scratch);
}

struct parent *children_read(struct cycle *cycle) {
    const uint32_t rows = cycle->matcher.table.rows;
    struct reader reader = {.cycle = cycle, .row_of_name.arena = &cycle->arena};
    for (reader.row = 0; reader.row < rows; reader.row++) {
        const struct value name = attribute(&reader, NAME("Name"));
        if (name.type == VALUE_STRING) {
            map_at(&reader.row_of_name, text_hash(name.string))->number = reader.row + 1;
        }
    }
    struct parent *parents = ARENA_ARRAY(&cycle->arena, struct parent, rows);
    for (reader.row = 0; reader.row < rows; reader.row++) {
        int64_t count;
        if (facts_of_row(cycle, reader.row)->partitionable &&
            value_as_integer(attribute(&reader, NAME("NumDynamicSlots")), &count) && count > 0) {
            const struct arena_mark mark = arena_mark(&cycle->main->scratch);
            read_resources(&reader, &parents[reader.row]);
            read_children(&reader, &parents[reader.row], count);
            arena_rewind(&cycle->main->scratch, mark);
        }
    }
    return parents;
}

#include "policy/limits.h"

#include <ctype.h>
#include <stdlib.h>

struct counter {
    struct text name;
    double used, most;
};

struct need {
    struct counter *counter;
    double amount;
};

typedef LIST(struct need) need_list;

static bool is_identifier(const char *start, const char *end) {
    for (const char *c = start; c < end; c++) {
        if (!(isalpha((unsigned char)*c) || *c == '_' ||
              (c > start && isdigit((unsigned char)*c)))) {
            return false;
        }
    }
    return start < end;
}

static void override_most(struct limits *limits, struct text knob, double *most) {
    limits->failed =
        limits->failed || !config_real(limits->config, knob.data, *most, most, limits->error);
}

/* NULL unless the name is an identifier, or two with a dot between; HTCondor ignores the others. */
static struct counter *counter_of(struct limits *limits, struct text name) {
    const char *end = name.data + name.size, *dot = memchr(name.data, '.', name.size);
    if (!is_identifier(name.data, dot ? dot : end) || (dot && !is_identifier(dot + 1, end))) {
        return NULL;
    }
    union map_value *known = map_at(&limits->counters, text_hash_nocase(name));
    if (!known->pointer) {
        struct counter *counter = known->pointer = ARENA_NEW(limits->arena, struct counter);
        counter->name = name;
        counter->most = NO_CONCURRENCY_LIMIT;
        override_most(limits, TEXT("CONCURRENCY_LIMIT_DEFAULT"), &counter->most);
        if (dot) {
            override_most(limits,
                          text_format(limits->arena, "CONCURRENCY_LIMIT_DEFAULT_%.*s",
                                      (int)(dot - name.data), name.data),
                          &counter->most);
        }
        override_most(limits, text_format(limits->arena, "%.*s_LIMIT", TEXT_ARGS(name)),
                      &counter->most);
    }
    return known->pointer;
}

static const need_list *needs_of(struct limits *limits, struct text list) {
    union map_value *known = map_at(&limits->lists, text_hash(list));
    if (known->pointer) {
        return known->pointer;
    }
    need_list *needs = known->pointer = ARENA_NEW(limits->arena, need_list);
    for (struct text item; text_next_item(&list, LIST_SEPARATORS, &item);) {
        item = text_copy(limits->arena, item);
        const char *colon = strchr(item.data, ':');
        const double amount = colon ? strtod(colon + 1, NULL) : 1;
        struct counter *counter = counter_of(
            limits, (struct text){item.data, colon ? (size_t)(colon - item.data) : item.size});
        if (counter) {
            LIST_PUSH(limits->arena, needs, (struct need){counter, amount > 0 ? amount : 1});
        }
    }
    return needs;
}

bool limits_allow(struct limits *limits, struct text list) {
    const need_list *needs = needs_of(limits, list);
    for (size_t i = 0; i < needs->count; i++) {
        const struct need *need = &needs->items[i];
        if (need->counter->used + need->amount > need->counter->most) {
            limits->last_full = need->counter->name;
            return false;
        }
    }
    return true;
}

void limits_take(struct limits *limits, struct text list, uint32_t jobs) {
    const need_list *needs = needs_of(limits, list);
    for (size_t i = 0; i < needs->count; i++) {
        needs->items[i].counter->used += needs->items[i].amount * jobs;
    }
}

double limits_most(struct limits *limits, struct text name) {
    const struct counter *counter = counter_of(limits, name);
    return counter ? counter->most : NO_CONCURRENCY_LIMIT;
}

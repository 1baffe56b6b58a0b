#include "usage/usage.h"

#include "base/error.h"
#include "usage/figures.h"

#include <stdlib.h>

struct usage *usage_create(void) {
    return calloc(1, sizeof(struct usage));
}

void usage_destroy(struct usage *usage) {
    if (usage) {
        arena_release(&usage->arena);
        arena_release(&usage->group_arena);
        arena_release(&usage->next_group_arena);
        free(usage);
    }
}

static bool has_name(const void *customer, const void *name) {
    return text_equal(((const struct customer *)customer)->name, *(const struct text *)name);
}

static struct customer *known(const struct usage *usage, struct text name) {
    return set_find(&usage->names, text_hash(name), has_name, &name);
}

struct customer *usage_find(const struct usage *usage, struct text name) {
    struct customer *customer = known(usage, name);
    return customer && customer->figures.exists ? customer : NULL;
}

static struct customer *enrol(struct usage *usage, struct text name) {
    struct customer *customer = ARENA_NEW(&usage->arena, struct customer);
    customer->name = text_copy(&usage->arena, name);
    customer->number = (uint32_t)usage->customers.count;
    LIST_PUSH(&usage->arena, &usage->customers, customer);
    return set_add(&usage->names, text_hash(name), has_name, &customer->name, &customer->node);
}

/* A name without a domain is a group's; one that is no longer configured belongs to the root. */
static const struct group *group_of(const struct groups *groups, const struct customer *customer) {
    if (!customer_is_group(customer)) {
        return group_of_submitter(groups, customer->name);
    }
    for (size_t i = 0; i < groups->all.count; i++) {
        if (text_equal_nocase(groups->all.items[i]->name, customer->name)) {
            return groups->all.items[i];
        }
    }
    return groups_root(groups);
}

static void place(const struct usage *usage, struct customer *customer) {
    const struct group *group = customer->group = group_of(&usage->groups, customer);
    customer->group_account = known(usage, group->name);
    customer->parent =
        group->parent && group->parent->parent ? known(usage, group->parent->name) : NULL;
}

struct customer *usage_customer(struct usage *usage, struct text name) {
    struct customer *customer = known(usage, name);
    if (!customer) {
        place(usage, customer = enrol(usage, name));
    }
    customer_open(usage, customer);
    return customer;
}

static bool read_half_life(struct config *config, double *half_life, haggle_error *error) {
    static const char knob[] = "PRIORITY_HALFLIFE";
    struct config_value written;
    return config_get(config, knob, &written, error) &&
           config_real(config, knob, 86400, half_life, error) &&
           (*half_life >= 0 || fail(error, written.file, written.line,
                                    "%s is %g, but must not be negative", knob, *half_life));
}

bool usage_configure(struct usage *usage, const struct settings *settings, haggle_error *error) {
    struct groups groups;
    double half_life;
    arena_release(&usage->next_group_arena);
    if (!read_half_life(settings->config, &half_life, error) ||
        !groups_read(&groups, &usage->next_group_arena, settings->config, error)) {
        return false;
    }
    if (!usage->names.roots) {
        set_init(&usage->names, &usage->arena, 1024);
    }
    for (size_t i = 0; i < groups.all.count; i++) {
        if (!known(usage, groups.all.items[i]->name)) {
            enrol(usage, groups.all.items[i]->name);
        }
    }
    arena_release(&usage->group_arena);
    usage->group_arena = usage->next_group_arena;
    usage->next_group_arena = (struct arena){0};
    usage->groups = groups;
    usage->half_life = half_life;
    usage->settings = settings;
    for (size_t i = 0; i < usage->customers.count; i++) {
        place(usage, usage->customers.items[i]);
    }
    for (size_t i = 0; i < groups.all.count; i++) {
        usage_customer(usage, groups.all.items[i]->name);
    }
    return true;
}

void usage_start(struct usage *usage, const struct standing *standings, size_t count, int64_t now) {
    usage->last_update = now;
    for (const struct standing *standing = standings; count--; standing++) {
        struct customer *customer = usage_customer(usage, standing->name);
        figure_assign(customer, FIGURE_PRIORITY, standing->real_priority);
        figure_assign(customer, FIGURE_FACTOR, standing->factor);
        figure_set(customer, FIGURE_CEILING, standing->ceiling);
        figure_set(customer, FIGURE_FLOOR, standing->floor);
        customer_open(usage, customer);
    }
}

struct standing customer_standing(const struct customer *customer) {
    const double priority = customer_figure(customer, FIGURE_PRIORITY);
    return (struct standing){
        .name = customer->name,
        .real_priority = priority > BEST_REAL_PRIORITY ? priority : BEST_REAL_PRIORITY,
        .factor = customer_figure(customer, FIGURE_FACTOR),
        .ceiling = (int32_t)figure_in_effect(customer, FIGURE_CEILING),
        .floor = (int32_t)figure_in_effect(customer, FIGURE_FLOOR),
    };
}

const struct standing *usage_standings(struct usage *usage, size_t *count) {
    usage->standings.count = 0;
    for (size_t i = 0; i < usage->customers.count; i++) {
        const struct customer *customer = usage->customers.items[i];
        if (customer->figures.exists) {
            LIST_PUSH(&usage->arena, &usage->standings, customer_standing(customer));
        }
    }
    *count = usage->standings.count;
    return usage->standings.items;
}

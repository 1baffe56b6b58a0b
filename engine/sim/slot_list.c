#include "sim/slot_list.h"

#include "sim/collector.h"
#include "sim/views.h"

static struct slot_view view_of(const struct ad_list *list, uint32_t index) {
    const struct slot_list *own = (const struct slot_list *)list;
    const struct slot *slot = own->sim->collector.listed.items[index];
    struct slot_view view = slot_view(own->sim, slot, &own->notes->read);
    view.portions = advertised_portions(slot);
    return view;
}

static const struct expr *find(const struct ad_list *list, unsigned worker, uint32_t index,
                               const struct name *name) {
    (void)worker;
    const struct slot_view view = view_of(list, index);
    return ad_find(&view.ad, name);
}

static void visit(const struct ad_list *list, unsigned worker, uint32_t index,
                  attribute_visitor *visitor, void *context) {
    (void)worker;
    const struct slot_view view = view_of(list, index);
    view.ad.methods->visit(&view.ad, visitor, context);
}

static bool any_class_may_define(struct simulation *sim, const struct name *name) {
    for (size_t i = 0; i < (size_t)sim->options.hosts->type_count * CLASSES_OF_TYPE; i++) {
        struct slot_class *class = sim->classes[i];
        unsigned read = 0;
        if (class && (!class->is_dynamic || class->may_be_preempted) &&
            (class_constant(sim, class, name, &read) || read)) {
            return true;
        }
    }
    return false;
}

static bool may_define(const struct ad_list *list, const struct name *name) {
    enum { NO = 1, YES };
    const struct slot_list *own = (const struct slot_list *)list;
    union map_value *known = map_at(&own->notes->defined, name->hash);
    if (!known->number) {
        known->number = any_class_may_define(own->sim, name) ? YES : NO;
    }
    return known->number == YES;
}

static void gather(const struct ad_list *list, unsigned worker, const struct name *name,
                   const uint32_t *indices, size_t count, const struct expr **values) {
    const struct slot_list *own = (const struct slot_list *)list;
    struct slot *const *slots = own->sim->collector.listed.items;
    const struct slot_class *class = NULL;
    const struct expr *constant = NULL;
    unsigned read = 0;
    for (size_t i = 0; i < count; i++) {
        const struct slot *slot = slots[indices[i]];
        if (slot->class != class) {
            class = slot->class;
            read = 0;
            constant = class_constant(own->sim, slot->class, name, &read);
            own->notes->read |= read;
        }
        values[i] =
            read & (READ_STATE | READ_AMOUNT) ? find(list, worker, indices[i], name) : constant;
    }
}

void slot_list_init(struct slot_list *list, struct simulation *sim) {
    static const struct ad_list_methods methods = {find, visit, may_define, gather};
    *list = (struct slot_list){{&methods, 0}, sim, ARENA_NEW(&sim->arena, struct slot_list_notes)};
    list->notes->defined.arena = &sim->arena;
}

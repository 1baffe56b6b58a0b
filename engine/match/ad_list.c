#include "match/ad_list.h"

static const struct expr *find(const struct ad *ad, const struct name *name) {
    const struct listed_ad *listed = (const struct listed_ad *)ad;
    return listed->list->methods->find(listed->list, listed->worker, listed->index, name);
}

static void visit(const struct ad *ad, attribute_visitor *visitor, void *context) {
    const struct listed_ad *listed = (const struct listed_ad *)ad;
    listed->list->methods->visit(listed->list, listed->worker, listed->index, visitor, context);
}

struct listed_ad listed_ad(const struct ad_list *list, unsigned worker, uint32_t index) {
    static const struct ad_methods methods = {find, visit};
    return (struct listed_ad){{&methods}, list, worker, index};
}
